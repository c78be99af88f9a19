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

Target asc_runtime::getTarget() {
  static LazyStatic<Target> target;
  return target.get([] {
    return new Target(getSettings().device ? *getSettings().device
                                           : chooseTarget());
  });
}
