//===- Observers.cpp - Attaches the checker and the timeline --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"
#include "Launch/Settings.h"
#include "Timeline/Tracer.h"

using namespace asc_runtime;

void asc_abi::asc_rt_check_begin(Core *core, Site site, const char *kernel,
                                 int64_t options, uint64_t excused) {
  CoreState &self = CoreState::from(core);
  self.attachObserver([&] {
    auto checker = std::make_unique<Checker>(self);
    if (!getSettings().trace.empty())
      checker->setLastPart(makeTracer(*checker, getSettings().trace));
    return checker;
  });
  Checker::of(core).beginBlock(site, kernel, options, excused);
}
