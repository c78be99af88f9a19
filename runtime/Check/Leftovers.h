//===- Leftovers.h - Finds settings that a kernel leaves on ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_LEFTOVERS_H
#define ASC_RUNTIME_CHECK_LEFTOVERS_H

#include "asc/abi/settings.h"

#include <array>
#include <cstddef>

namespace asc_runtime {

class Checker;

/// A core keeps its settings from one kernel to the next.
class Leftovers {
public:
  void clear() { sites = {}; }
  void note(asc_abi::Site site, asc_abi::Setting setting, bool isOn) {
    sites[static_cast<std::size_t>(setting)] = isOn ? site : nullptr;
  }
  /// Warns of those that are on.
  void finish(const Checker &checker) const;

private:
  /// Where each was turned on.
  std::array<asc_abi::Site, asc_abi::kSettingCount> sites = {};
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_LEFTOVERS_H
