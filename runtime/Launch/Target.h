//===- Target.h - Where a program's kernels run ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_TARGET_H
#define ASC_RUNTIME_LAUNCH_TARGET_H

#include "asc/abi.h"

namespace asc_runtime {

/// What `ASC_DEVICE` says. Without it, the NPU if there is one and the kernels
/// were built for it. The first answer stands, since memory is allocated by it.
asc_abi::Target getTarget();

/// The first image of `kernel` for `target`, if it has any.
const asc_abi::Image *findImage(const asc_abi::Kernel &kernel,
                                asc_abi::Target target);

/// The variant that the CPU models.
const asc_abi::Chip &getModelledChip();
/// That, or the card if kernels run on one. Leaves the target open.
asc_abi::Chip describeChip();

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_TARGET_H
