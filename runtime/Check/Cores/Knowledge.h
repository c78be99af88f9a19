//===- Knowledge.h - Happens-before across cores --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_KNOWLEDGE_H
#define ASC_RUNTIME_CHECK_CORES_KNOWLEDGE_H

#include "Check/Clocks.h"

#include <memory>
#include <vector>

namespace asc_runtime {

/// How far one block has surely got.
struct Progress {
  void merge(const Progress &other) {
    pipes.merge(other.pipes);
    loads = std::max(loads, other.loads);
  }

  int64_t block = 0;
  Clock pipes = {};
  /// The last op of S whose loads are complete. Unlike a store, a load is
  /// complete once the program has gone on.
  Tick loads = 0;
};

/// What is complete at some point of a block. Copies are cheap.
class Knowledge {
public:
  /// Null if nothing is known of `block`.
  const Progress *find(int64_t block) const;
  /// The same, but only what has come through `learn`, also of its own block.
  const Progress *findLearnt(int64_t block) const;
  /// Adds all that `other` knows.
  void learn(const Knowledge &other);

  Progress own;

private:
  /// By block.
  std::shared_ptr<const std::vector<Progress>> others;
};

/// A tick that no clock reaches.
inline constexpr Tick kNever = UINT64_MAX;

/// When an access is complete.
struct Completion {
  bool isKnownTo(const Knowledge &knowledge) const;
  /// Notes that a load of `block`, the op `tick` of S, has seen the write.
  /// Returns whether that is news.
  bool addWitness(int64_t block, Tick tick);

  int64_t block;
  PipeId pipe;
  /// For a scalar store, that of the clean, or `kNever`.
  Tick tick;
  bool isLoad = false;
  /// Whether it is a scalar store that its running block has not cleaned.
  bool isDirty = false;
  std::vector<std::pair<int64_t, Tick>> witnesses = {};
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_KNOWLEDGE_H
