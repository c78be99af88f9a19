//===- Cpu.h - All that depends on the host's architecture ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_CPU_H
#define ASC_RUNTIME_LAUNCH_CPU_H

#include "asc/abi.h"

#include <cstdint>

namespace asc_runtime {

/// Whether this CPU can run code for `isa`.
bool supports(asc_abi::CpuIsa isa);

/// While it lives, this thread rounds to nearest, keeps subnormals and traps on
/// nothing. Afterwards the host has its own mode and exception flags back.
class DeviceFloatMode {
public:
  DeviceFloatMode();
  ~DeviceFloatMode();
  DeviceFloatMode(const DeviceFloatMode &) = delete;
  DeviceFloatMode &operator=(const DeviceFloatMode &) = delete;

private:
  uint64_t control;
#ifdef __aarch64__
  uint64_t status;
#endif
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_CPU_H
