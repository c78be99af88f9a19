//===- Settings.h - What the environment asks for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_SETTINGS_H
#define ASC_RUNTIME_HOST_SETTINGS_H

#include "asc/abi.h"

namespace asc_runtime {

struct Settings {
  /// ASC_THREADS: the most threads that run the blocks of one launch.
  int threads;
  /// ASC_DEVICE.
  asc_abi::Target device;
};

/// Reads the environment, until that has succeeded once. Fails on a bad value.
const Settings &getSettings();

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_SETTINGS_H
