//===- Flags.h - Pairs each wait with its set -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets and waits are paired in program order. The one exception is a wait that
// comes before its set, which is fine while nothing needs the stalled pipe.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_FLAGS_H
#define ASC_RUNTIME_CHECK_FLAGS_H

#include "Check/Pipes.h"

#include <optional>
#include <vector>

namespace asc_runtime {

class Checker;

/// Who sets a flag, waits for it, or asks for a barrier.
struct SyncSource {
  Site site;
  /// The builtin, such as `set_flag` or `enque`.
  const char *call;
  /// The queue's name, if it is a queue's doing.
  const char *queue = nullptr;
  /// Whether the compiler added it.
  bool isInserted = false;
};

class Flags {
public:
  struct Use {
    Flag flag;
    SyncSource source;
  };

  explicit Flags(const Checker &checker) : checker(checker) {}

  void clear();

  /// Returns the wait that was stalled on the flag, if any.
  std::optional<SyncSource> set(const Flag &flag, const SyncSource &source);
  /// Returns whether the flag was up.
  bool wait(const Flag &flag, const SyncSource &source);

  /// Reports a wait that keeps `pipe` from doing what `site` asks of it.
  void need(PipeId pipe, Site site) const {
    if (!stalled.empty())
      checkNotStalled(pipe, site);
  }
  /// Reports waits and sets that are left over.
  void finish() const;

  /// The flags that are up, oldest first.
  const std::vector<Use> &getRaised() const { return raised; }

private:
  void checkNotStalled(PipeId pipe, Site site) const;
  [[noreturn]] void reportLoneWait(const Use &wait, Site needed) const;

  const Checker &checker;
  std::vector<Use> raised, stalled;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_FLAGS_H
