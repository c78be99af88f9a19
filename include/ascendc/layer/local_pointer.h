//===- local_pointer.h - Pointers into local memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_LOCAL_POINTER_H
#define ASC_ASCENDC_LAYER_LOCAL_POINTER_H

#ifdef __clang__
#define ASC_DETAIL_SPACE(number) __attribute__((address_space(number)))
#else
#define ASC_DETAIL_SPACE(number)
#endif

// The value of such a pointer is a byte offset, and its address space is its
// `asc_abi::Memory` plus 1. The plugin turns a load or store through a
// `__ubuf__` pointer into a scalar access of UB, and refuses the others.
// NOLINTBEGIN(bugprone-reserved-identifier): the vendor chose these names.
#define __ubuf__ ASC_DETAIL_SPACE(1)
#define __cbuf__ ASC_DETAIL_SPACE(2)
#define __ca__ ASC_DETAIL_SPACE(3)
#define __cb__ ASC_DETAIL_SPACE(4)
#define __cc__ ASC_DETAIL_SPACE(5)
#define __biasbuf__ ASC_DETAIL_SPACE(6)
#define __fbuf__ ASC_DETAIL_SPACE(7)
// NOLINTEND(bugprone-reserved-identifier)

#endif // ASC_ASCENDC_LAYER_LOCAL_POINTER_H
