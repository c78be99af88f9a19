//===- Cores.h - Checks global memory across cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_CORES_H
#define ASC_RUNTIME_CHECK_CORES_CORES_H

#include "Check/Checker.h"
#include "Check/Cores/CooperatingBlocks.h"
#include "Check/Cores/DataCache.h"
#include "Check/Cores/Digests.h"
#include "Check/Cores/IndependentBlocks.h"
#include "Core/CrossFlags.h"

namespace asc_runtime {

/// Takes a block's accesses to global memory through the data cache, and
/// compares them with those of other blocks.
class Cores : public Part {
public:
  explicit Cores(Checker &checker) : Part(checker), cache(checker) {}

  bool beginBlock() override;
  void endBlock() override;
  void onOp(const Op &op) override;
  void onClean(int64_t address, bool entire, int64_t target,
               const SyncSource &) override;
  void onSignal(const Channel &channel, PipeId pipe) override;
  void onReceive(const Channel &channel, const SyncSource &) override;

  /// Compares scalar accesses with other blocks'. Must come before another
  /// block runs, and before this one learns anything.
  void shareScalars();

private:
  /// What is complete before the next op of `pipe` starts.
  const Knowledge &getKnowledge(PipeId pipe);
  void runScalar(Run run, const Use &use, bool polls);
  void runCopy(const Access &access, const Use &use, bool polls);
  void acquire(Run run, const Use &read, DataCache::Stay *stay);
  void shareScalar(const DataCache::Line &line, const Use &use, Run run);
  void check(Role role, Run run, const Use &use, const Knowledge &knowledge);
  void checkCounters() const;
  void checkCounter(int64_t setter, int64_t waiter, int flag,
                    FlagMode mode) const;
  void clearCopies();
  const std::vector<IndependentBlocks::Entry> &summarize();

  DataCache cache;
  Digests digests;
  int64_t block = 0;
  /// The launch's state. A launch of one block has neither.
  IndependentBlocks *independent = nullptr;
  CooperatingBlocks *cooperating = nullptr;
  /// By `Role`, the copies of an independent block. Those of a loop over an
  /// array are joined.
  std::array<IntervalMap<Use>, 3> copies;
  /// What `summarize` returns; kept for its capacity.
  std::vector<IndependentBlocks::Entry> entries;
  Knowledge knowledge;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_CORES_H
