//===- Settings.h - What the environment asks for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_SETTINGS_H
#define ASC_RUNTIME_LAUNCH_SETTINGS_H

#include "asc/abi.h"

#include <optional>
#include <string_view>

namespace asc_runtime {

struct Settings {
  /// ASC_THREADS: the most threads that run the blocks of one launch.
  int threads;
  /// ASC_DEVICE, if it is set.
  std::optional<asc_abi::Target> device;
  /// ASC_CHIP, or null.
  const asc_abi::Chip *chip;
  /// ASC_TRACE, or empty. Its text is never freed, as static destructors may
  /// launch kernels.
  std::string_view trace;
  /// Whether ASC_PRINT is `immediate`.
  bool printsAtOnce;
};

/// Reads the environment, until that has succeeded once. Fails on a bad value.
const Settings &getSettings();

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_SETTINGS_H
