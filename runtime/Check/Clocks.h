//===- Clocks.h - What each pipe knows to be complete ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CLOCKS_H
#define ASC_RUNTIME_CHECK_CLOCKS_H

#include "Check/Pipes.h"

#include <algorithm>

namespace asc_runtime {

/// Numbers the ops of one pipe in one block, from 1.
using Tick = uint64_t;

/// For each pipe, the last of its ops that is complete with all before it.
struct Clock : PerPipe<Tick> {
  void merge(const Clock &other) {
    for (size_t pipe = 0; pipe < kPipes; ++pipe)
      (*this)[pipe] = std::max((*this)[pipe], other[pipe]);
  }
};

/// Happens-before within a core.
class Clocks {
public:
  void reset() {
    issued = {};
    known = {};
  }

  Tick issue(PipeId pipe) { return ++issued[pipe]; }
  const Clock &getIssued() const { return issued; }
  /// What is complete before any later op of `pipe` starts.
  const Clock &getKnown(PipeId pipe) const { return known[pipe]; }

  /// Whether the op `tick` of `from` is complete before the next op of `to`
  /// starts. Only S finishes its ops in order.
  bool orders(PipeId from, Tick tick, PipeId to) const {
    return tick <= known[to][from] || (from == PipeId::S && to == PipeId::S);
  }

  /// What is complete once all earlier work on `pipe` is.
  Clock getDrained(PipeId pipe) const {
    Clock clock = known[pipe];
    clock[pipe] = issued[pipe];
    return clock;
  }

  /// Stalls `pipe` until `clock` is complete. S issues the work of all pipes.
  void await(PipeId pipe, const Clock &clock) {
    if (pipe != PipeId::S)
      return known[pipe].merge(clock);
    for (Clock &other : known)
      other.merge(clock);
  }

  void set(const Flag &flag) {
    carried[flag.getIndex()] = getDrained(flag.source);
  }
  void wait(const Flag &flag) { await(flag.target, carried[flag.getIndex()]); }

  void barrier(PipeId pipe) {
    if (pipe == PipeId::All)
      known.fill(issued);
    else
      await(pipe, getDrained(pipe));
  }

private:
  Clock issued = {};
  PerPipe<Clock> known = {};
  /// What each flag that is up tells the pipe that waits for it.
  std::array<Clock, Flag::kCount> carried;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CLOCKS_H
