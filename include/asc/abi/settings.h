//===- settings.h - State that outlives a kernel --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_SETTINGS_H
#define ASC_ABI_SETTINGS_H

#include "../abi.h"

namespace asc_abi {

/// What other kernels take to be off when they start.
enum class Setting : int64_t { Atomics, CounterMode, Hf32, LoadBoundary };
inline constexpr int kSettingCount = 4;

} // namespace asc_abi

#endif // ASC_ABI_SETTINGS_H
