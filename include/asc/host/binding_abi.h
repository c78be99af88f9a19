//===- binding_abi.h - What other languages' bindings call ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules of abi.h hold here too. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_BINDING_ABI_H
#define ASC_HOST_BINDING_ABI_H

#include "../abi.h"
#include "abi.h"

namespace asc_abi {

/// Memory of the host that a launch may use.
struct Array {
  int64_t address;
  int64_t bytes;
  bool isReadOnly;
};

extern "C" {

/// Copies up to `capacity` descriptors of the kernels in `library`, a handle of
/// `dlopen`, to `kernels`. Returns how many it has.
size_t asc_rt_list_kernels(void *library, const Kernel **kernels,
                           size_t capacity) noexcept;

/// Like `asc_rt_launch`, with a tiling key of its own. The kernel is kept
/// within the `arrays` that its pointers point into. Unless `isInterrupted` is
/// null, this thread calls it from time to time, and ends the launch on true.
Failure *asc_rt_launch_on_arrays(Stub stub, int64_t blocks,
                                 const Argument *arguments, size_t count,
                                 const Array *arrays, size_t arrayCount,
                                 uint64_t tilingKey,
                                 bool (*isInterrupted)()) noexcept;

} // extern "C"
} // namespace asc_abi

#endif // ASC_HOST_BINDING_ABI_H
