//===- local_pointer.h - Pointers into local memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_LOCAL_POINTER_H
#define ASC_ASCENDC_LAYER_LOCAL_POINTER_H

// The value of such a pointer is a byte offset, and its address space is its
// `asc_abi::Memory` plus 1. The plugin turns a load or store through a
// `__ubuf__` pointer into a scalar access of UB, and refuses the others.
// NOLINTBEGIN(bugprone-reserved-identifier): the vendor chose these names.
#define __ubuf__ __attribute__((address_space(1)))
#define __cbuf__ __attribute__((address_space(2)))
#define __ca__ __attribute__((address_space(3)))
#define __cb__ __attribute__((address_space(4)))
#define __cc__ __attribute__((address_space(5)))
#define __biasbuf__ __attribute__((address_space(6)))
#define __fbuf__ __attribute__((address_space(7)))
// NOLINTEND(bugprone-reserved-identifier)

#endif // ASC_ASCENDC_LAYER_LOCAL_POINTER_H
