//===- Registry.cpp - Finds a kernel by its host address ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Registry.h"

#include "Ascend/Launch.h"
#include "Support/Failure.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"
#include "asc/abi/check.h"
#include "asc/abi/chip_names.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

using namespace asc_runtime;
using asc_abi::Kernel;
using asc_abi::Stub;

namespace {
struct Registry {
  ForkSafe<std::shared_mutex> mutex;
  /// Each object that has a copy of an inline kernel registers it. The oldest
  /// copy serves, as its library is the least likely to be unloaded.
  std::unordered_map<Stub, std::vector<const Kernel *>> copies;
  std::unordered_set<const Kernel *> checked;
  std::atomic<bool> hasChecked = false;
  std::atomic<const asc_abi::Chip *> builtFor = nullptr;
};
} // namespace

static Registry &getRegistry() {
  static LazyStatic<Registry> registry;
  return *registry;
}

const Kernel &asc_runtime::findKernel(Stub stub) {
  Registry &registry = getRegistry();
  const std::shared_lock lock(registry.mutex);
  const auto found = registry.copies.find(stub);
  if (found == registry.copies.end())
    fail("cannot launch the function at ", reinterpret_cast<void *>(stub),
         ": it is no [[asc::kernel]], or was compiled without the plugin");

  const Kernel &kernel = *found->second.front();
  if (kernel.version != asc_abi::kVersion)
    fail("kernel '", kernel.name, "': it was built for version ",
         kernel.version, " of the runtime, but this is version ",
         asc_abi::kVersion, "; rebuild it");
  return kernel;
}

std::vector<const Kernel *> asc_runtime::getKernels() {
  Registry &registry = getRegistry();
  const std::shared_lock lock(registry.mutex);
  std::vector<const Kernel *> kernels;
  for (const auto &[stub, copies] : registry.copies)
    if (copies.front()->version == asc_abi::kVersion)
      kernels.push_back(copies.front());
  return kernels;
}

std::vector<const Kernel *> asc_runtime::getDescriptors() {
  Registry &registry = getRegistry();
  const std::shared_lock lock(registry.mutex);
  std::vector<const Kernel *> descriptors;
  for (const auto &[stub, copies] : registry.copies)
    descriptors.insert(descriptors.end(), copies.begin(), copies.end());
  return descriptors;
}

void asc_abi::asc_rt_register_kernel(const Kernel *kernel) {
  Registry &registry = getRegistry();
  const std::unique_lock lock(registry.mutex);
  registry.copies[kernel->stub].push_back(kernel);
  if (kernel->version == kVersion && kernel->chip && !registry.builtFor)
    registry.builtFor = findChip(kernel->chip);
}

void asc_abi::asc_rt_register_checked(const Kernel *kernel) {
  Registry &registry = getRegistry();
  const std::unique_lock lock(registry.mutex);
  registry.checked.insert(kernel);
  registry.hasChecked = true;
}

bool asc_runtime::isKernel(Stub stub) {
  Registry &registry = getRegistry();
  const std::shared_lock lock(registry.mutex);
  return registry.copies.count(stub) != 0;
}

bool asc_runtime::isChecked(const Kernel &kernel) {
  Registry &registry = getRegistry();
  const std::shared_lock lock(registry.mutex);
  return registry.checked.count(&kernel) != 0;
}

bool asc_runtime::hasCheckedKernels() { return getRegistry().hasChecked; }

const asc_abi::Chip *asc_runtime::getChipOfBuild() {
  return getRegistry().builtFor;
}

void asc_abi::asc_rt_unregister_kernel(const Kernel *kernel) {
  ascend::forget(*kernel);
  Registry &registry = getRegistry();
  const std::unique_lock lock(registry.mutex);
  registry.checked.erase(kernel);
  std::vector<const Kernel *> &copies = registry.copies[kernel->stub];
  if (auto it = std::find(copies.begin(), copies.end(), kernel);
      it != copies.end())
    copies.erase(it);
  if (copies.empty())
    registry.copies.erase(kernel->stub);
}
