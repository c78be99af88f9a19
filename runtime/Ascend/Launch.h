//===- Launch.h - Runs a kernel on the NPU --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ASCEND_LAUNCH_H
#define ASC_RUNTIME_ASCEND_LAUNCH_H

#include "asc/abi.h"

#include <cstddef>

namespace asc_runtime::ascend {

/// Runs `image` of `kernel` and waits for it. The arguments are packed as for
/// the CPU.
void launch(const asc_abi::Kernel &kernel, const asc_abi::Image &image,
            int64_t blocks, const std::byte *arguments);

/// Drops what was loaded for `kernel`, whose library is going away.
void forget(const asc_abi::Kernel &kernel);

} // namespace asc_runtime::ascend

#endif // ASC_RUNTIME_ASCEND_LAUNCH_H
