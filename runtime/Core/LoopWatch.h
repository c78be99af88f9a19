//===- LoopWatch.h - Seeing that a core repeats itself --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A loop whose scalars return to an earlier state puts its core under watch. The
// core is stuck if its local memory then returns to an earlier state as well,
// while it changes no byte of global memory.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_LOOPWATCH_H
#define ASC_RUNTIME_CORE_LOOPWATCH_H

#include "asc/abi.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace asc_runtime {

class CoreState;

/// Does the work of the calls in asc/abi/loops.h, for one core.
class LoopWatch {
public:
  explicit LoopWatch(CoreState &core) : core(core) {}

  void startBlock();

  void pause();
  void poll(asc_abi::Site site, bool isUncached);
  void sample(asc_abi::Site site, size_t number, bool isFirst, uint64_t state);
  void sampleVariable(std::string_view bytes) { variables.push_back(bytes); }
  void noteWrite(const char *start, int64_t rows, int64_t bytes, int64_t pitch);
  void noteChange();

private:
  struct Loop {
    /// A state of the scalars. As in Brent's algorithm, it is replaced if it
    /// does not return within `window` samples, which then doubles.
    uint64_t anchor = 0;
    uint64_t misses = 0, window = 1;
    /// Memory is compared at every `stride`th return. That grows while the
    /// comparisons find changes, so that they cost a busy loop ever less.
    uint64_t returns = 0, stride = 4, failures = 0;
    /// The epochs of the last of those returns, and of the last time that
    /// memory was as in `snapshot`.
    uint64_t lastEpoch = 0, snapshotEpoch = 0;
    std::optional<std::string> snapshot = std::nullopt;
    /// Whether it has repeated itself exactly, and not since differed.
    bool repeats = false;
  };

  void checkWrites();
  void settleWrites();
  /// Tells the scheduler if the core may have changed what others can see.
  void reportProgress();
  bool returnsToAnchor(Loop &loop, uint64_t state);
  void compareMemory(Loop &loop, asc_abi::Site site);
  std::vector<std::string_view> listMemory() const;

  CoreState &core;
  int64_t pauses = 0, polls = 0;
  /// Those of this turn that could see another core's write on the device.
  int64_t uncachedPolls = 0;
  /// Polls until the core stops counting as stuck.
  int64_t stuckPolls = 0;
  /// The last poll, and the last since a snapshot was taken.
  asc_abi::Site lastPoll = nullptr, recentPoll = nullptr;
  std::vector<Loop> loops;
  std::vector<std::string_view> variables;
  /// Global memory that is being written, each part with what it held.
  std::map<const char *, std::string> writes;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_LOOPWATCH_H
