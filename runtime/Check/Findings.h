//===- Findings.h - The reports and warnings of a launch ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_FINDINGS_H
#define ASC_RUNTIME_CHECK_FINDINGS_H

#include "Check/Report.h"
#include "Core/LaunchState.h"

#include <map>
#include <set>
#include <string_view>

namespace asc_runtime {

/// Gives each kind of finding once for each line. Which block a report names,
/// and the order of reports, do not depend on how the blocks were scheduled.
class Findings : public LaunchState::Shared {
public:
  /// Adds a report of `task` after which the launch goes on. It is printed at
  /// once if it `isInOrder`, which means that none that comes later belongs
  /// before it.
  void add(int64_t task, const Report &report, bool isInOrder);
  /// Adds a report that may be only a symptom of a race between cores. If the
  /// launch halts on errors, it fails with this one only if it finds no such
  /// race and no earlier fault.
  void postpone(int64_t task, const Report &report);
  /// Whether this is the first such warning.
  bool addWarning(Site site, FaultKind kind);

  void publish(std::optional<BlockFault> &fault) override;

private:
  using Key = std::pair<FaultKind, std::string_view>;
  struct Entry {
    BlockFault fault;
    /// Later entries have higher ones.
    uint64_t number;
    bool isPrinted;
  };

  std::mutex mutex;
  std::map<Key, Entry> reports;
  std::optional<BlockFault> postponed;
  uint64_t added = 0;
  std::set<Key> warnings;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_FINDINGS_H
