//===- Target.cpp - Where a program's kernels run -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Target.h"

#include "Ascend/Device.h"
#include "Launch/Registry.h"
#include "Launch/Settings.h"
#include "Support/Failure.h"
#include "Support/LazyStatic.h"

#include <algorithm>
#include <atomic>

using namespace asc_runtime;
using asc_abi::Image;
using asc_abi::Kernel;
using asc_abi::Target;

const Image *asc_runtime::findImage(const Kernel &kernel, Target target) {
  const Image *end = kernel.images + kernel.imageCount;
  const Image *found = std::find_if(
      kernel.images, end, [&](const Image &it) { return it.target == target; });
  return found == end ? nullptr : found;
}

static Target chooseTarget() {
  if (getSettings().device)
    return *getSettings().device;
  const std::vector<const Kernel *> kernels = getKernels();
  const auto suitsAll = [&](Target target) {
    return std::all_of(kernels.begin(), kernels.end(), [&](const Kernel *it) {
      return findImage(*it, target);
    });
  };
  // Whoever has asked for the checker wants it to run.
  if (suitsAll(Target::Cpu) &&
      (kernels.empty() || !suitsAll(Target::Ascend) || hasCheckedKernels()))
    return Target::Cpu;
  return catchFailure(ascend::Device::get) ? Target::Cpu : Target::Ascend;
}

static std::atomic<bool> isTargetChosen = false;

Target asc_runtime::getTarget() {
  static LazyStatic<Target> target;
  return target.get([] {
    const Target chosen = chooseTarget();
    isTargetChosen = true;
    return new Target(chosen);
  });
}

const asc_abi::Chip &asc_runtime::getModelledChip() {
  const asc_abi::Chip *named =
      getSettings().chip ? getSettings().chip : getChipOfBuild();
  return named ? *named : asc_abi::kChips[0];
}

asc_abi::Chip asc_runtime::describeChip() {
  // A program may tile before it loads the kernels that decide the target.
  const Target target = isTargetChosen ? getTarget() : chooseTarget();
  return target == Target::Cpu ? getModelledChip() : ascend::Device::get().chip;
}
