//===- CrossFlags.h - The counters of cross-core flags --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No counter is stored. Each core counts its own sets and waits, so that only
// it writes them. Its counter is the fewest sets of any core that reports to
// it, less its waits.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_CROSSFLAGS_H
#define ASC_RUNTIME_CORE_CROSSFLAGS_H

#include "Core/LaunchPlan.h"

#include <array>
#include <atomic>

namespace asc_runtime {

/// Who reports to whom: a `mode_id`.
enum class FlagMode : uint8_t {
  /// All cores of one kind, to each other.
  SameKind,
  /// A block's vector cores, to each other.
  SameBlock,
  /// A block's cores of one kind, to those of the other.
  OtherKind,
};
inline constexpr std::array kFlagModes = {
    FlagMode::SameKind, FlagMode::SameBlock, FlagMode::OtherKind};

/// What one core has done with its flags.
class CrossFlags {
public:
  static constexpr int kFlags = asc_abi::kArchitecture.crossCoreFlags;
  static constexpr int64_t kMaxCount = asc_abi::kArchitecture.maxCrossCoreCount;

  struct Counts {
    std::atomic<int64_t> sets = 0, waits = 0;
    asc_abi::Site lastSet = nullptr;
  };

  Counts &get(int64_t flag, FlagMode mode) {
    return counts[flag][static_cast<size_t>(mode)];
  }

private:
  std::array<std::array<Counts, kFlagModes.size()>, kFlags> counts;
};

/// Whether `holds(peer)` for each task that `task` reports to in `mode`. The
/// same tasks report to it.
template <class Predicate>
bool allPeers(const LaunchPlan &plan, int64_t task, FlagMode mode,
              Predicate holds) {
  CoreKind kind = plan.getKind(task);
  if (mode == FlagMode::OtherKind)
    kind = kind == CoreKind::Cube ? CoreKind::Vector : CoreKind::Cube;
  const bool isWide = mode == FlagMode::SameKind;
  const int64_t first = isWide ? 0 : plan.getBlock(task);
  const int64_t end = isWide ? plan.blocks : first + 1;
  for (int64_t block = first; block < end; ++block)
    for (int64_t subBlock = 0; subBlock < plan.getCores(kind); ++subBlock)
      if (!holds(plan.getTask(block, kind, subBlock)))
        return false;
  return true;
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_CROSSFLAGS_H
