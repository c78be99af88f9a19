//===- DataCache.h - The scalar unit's cache ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The cache is private, incoherent and write-back, and copies bypass it. A line
// may be evicted at any time or never, so it has no capacity here. This class
// reports the hazards within a core, and notes what other cores must be told.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_DATACACHE_H
#define ASC_RUNTIME_CHECK_CORES_DATACACHE_H

#include "Check/Cores/Knowledge.h"
#include "Check/Cores/Use.h"
#include "Check/IntervalMap.h"

#include <utility>

namespace asc_runtime {

class Checker;

class DataCache {
public:
  /// A bit for each byte of a line.
  using Bytes = uint64_t;

  /// What one statement has done to a line.
  struct Touch {
    /// Its latest turn.
    Use use;
    /// Not yet compared with other cores.
    Bytes unshared = 0;
    /// Stored since the last clean, and before the one at `cleanedAt`.
    Bytes dirty = 0, leaving = 0;
    Tick cleanedAt = 0;
  };

  /// A line's time in the cache, as it concerns blocks that cooperate.
  struct Stay {
    /// What was complete when it was filled, and the launch's writes by then.
    Knowledge fill;
    uint64_t writesAtFill;
    /// Set by stores. `stored` is what was complete before the last one.
    std::shared_ptr<Completion> writeBack = nullptr;
    Knowledge stored = {};
  };

  struct Line {
    int64_t start = 0;
    std::vector<Touch> touches;
    /// Written by copies that were not complete when the line was filled.
    Bytes stale = 0;
    /// Whether some of those belong to the same buffer, so that a write-back
    /// would undo them.
    bool wouldUndo = false;
    bool isCached = false, isInCachedList = false, isUnshared = false;
    std::unique_ptr<Stay> stay;
  };

  explicit DataCache(Checker &checker) : checker(checker) {}

  void clear();

  /// Brings in the line at `start`, unless it is there.
  Line &fill(int64_t start, const Use &use);
  /// A scalar access to `run`, which lies in `line`. With `isShared` false it
  /// cannot race with other cores.
  void touch(Line &line, Run run, const Use &use, bool isShared);
  /// A copy reads or writes `run`.
  void copy(Run run, const Use &use);
  /// Writes back and drops the line that holds `address`, or all lines.
  void clean(int64_t address, bool entire);
  /// The kernel ends with a clean that nothing can wait for.
  void finish();

  /// Calls `visit(line, use, run)` for the scalar accesses since the last call.
  template <class Visit>
  void share(Visit visit) {
    for (Line *line : unshared) {
      line->isUnshared = false;
      for (Touch &touch : line->touches)
        for (Bytes bytes = std::exchange(touch.unshared, 0); bytes != 0;)
          visit(*line, touch.use, takeRun(*line, bytes));
    }
    unshared.clear();
  }

private:
  /// Removes the first run of `bytes`.
  static Run takeRun(const Line &line, Bytes &bytes);
  template <class Visit>
  void forEachLine(Run run, Visit visit);
  void checkStores(const Line &line, Bytes bytes, const Use &copy) const;
  void reportStale(const Line &line, Bytes bytes, const Use &use) const;
  void drop(Line &line, Tick tick);

  Checker &checker;
  /// By their starts. They stay after a clean, so pointers to them last.
  std::map<int64_t, Line> lines;
  std::array<Line *, 64> recent = {};
  std::vector<Line *> cached, unshared;
  /// The last copy to each byte.
  IntervalMap<Use> copied;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_DATACACHE_H
