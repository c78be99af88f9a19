//===- Leftovers.cpp - Finds settings that a kernel leaves on -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Leftovers.h"

#include "Check/Checker.h"
#include "Core/Core.h"
#include "asc/abi/ops.h"

using namespace asc_runtime;

namespace {
struct Description {
  const char *name, *effect, *remedy;
};
} // namespace

/// By `asc_abi::Setting`.
constexpr Description kDescriptions[asc_abi::kSettingCount] = {
    {"atomic mode", "the copies of a later kernel without a TPipe are atomic",
     "set_atomic_none"},
    {"counter mode",
     "a later kernel without a TPipe takes its masks for counts",
     "set_mask_norm"},
    {"HF32 mode", "later kernels multiply floats with fewer bits",
     "set_hf32_mode(false)"},
    {"boundary of 3D loads",
     "the loads of a later kernel without a TPipe wrap around",
     "set_load_data_boundary(0)"},
};

void Leftovers::finish(const Checker &checker) const {
  for (size_t setting = 0; setting < sites.size(); ++setting) {
    const auto &[name, effect, remedy] = kDescriptions[setting];
    if (sites[setting])
      checker.warn(sites[setting], FaultKind::LeftoverState,
                   concat("the ", name,
                          " that is set here is still on when the kernel ends, "
                          "so ",
                          effect, "; call '", remedy, "' before the end"));
  }
}

void asc_abi::asc_rt_note_setting(Core *core, Site site, Setting setting,
                                  int64_t isOn) {
  Checker::of(core).getLeftovers().note(site, setting, isOn != 0);
}
