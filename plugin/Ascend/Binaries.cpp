//===- Binaries.cpp - Builds a file's Ascend binaries ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Ascend/Binaries.h"

#include "plugin/Ascend/Toolkit.h"

using namespace asc_plugin;
using namespace mlir::asc;

std::optional<std::vector<std::string>>
asc_plugin::buildContainers(llvm::ArrayRef<ascend::Entry> entries,
                            llvm::MutableArrayRef<Kernel> kernels,
                            Reporter &reporter) {
  llvm::Expected<Toolkit> toolkit = Toolkit::find();
  if (!toolkit) {
    reporter.report(Severity::Error, kernels.front().line,
                    llvm::toString(toolkit.takeError()));
    return std::nullopt;
  }

  std::vector<std::string> containers;
  for (const llvm::StringRef kind : kKernelKinds) {
    std::vector<ascend::Entry> group;
    DeviceSource source = {"", kind, false, {}};
    for (auto [entry, kernel] : llvm::zip_equal(entries, kernels)) {
      if (entry.kind != kind)
        continue;
      if (group.empty())
        source.line = kernel.line;
      source.prints |= entry.prints;
      kernel.images.back().container = containers.size();
      kernel.images.back().index = group.size();
      group.push_back(entry);
    }
    if (group.empty())
      continue;
    source.text = ascend::printFile(group);
    const std::optional<std::string> binary = toolkit->build(source, reporter);
    if (!binary)
      return std::nullopt;
    containers.push_back(asc_container::write(
        {kind.str(), {group.begin(), group.end()}, *binary}));
  }
  return containers;
}
