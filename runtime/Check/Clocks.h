//===- Clocks.h - What each pipe knows to be complete ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CLOCKS_H
#define ASC_RUNTIME_CHECK_CLOCKS_H

#include "Core/Pipes.h"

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
    sealed = 0;
  }

  Tick issue(PipeId pipe) { return ++issued[pipe]; }
  const Clock &getIssued() const { return issued; }
  /// What is complete before any later op of `pipe` starts.
  const Clock &getKnown(PipeId pipe) const { return known[pipe]; }

  /// The last op of S that a flag or a barrier has waited for.
  Tick getSealed() const { return sealed; }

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
    // All pipes know what S does, so only its news can be theirs.
    for (size_t from = 0; from < kPipes; ++from)
      if (const Tick tick = clock[from]; tick > known[PipeId::S][from])
        for (Clock &other : known)
          other[from] = std::max(other[from], tick);
  }

  void set(const Flag &flag) {
    seal(flag.source);
    Clock &clock = carried[flag.getIndex()];
    clock = known[flag.source];
    clock[flag.source] = issued[flag.source];
  }
  void wait(const Flag &flag) { await(flag.target, carried[flag.getIndex()]); }

  void barrier(PipeId pipe) {
    seal(pipe);
    if (pipe == PipeId::All)
      known.fill(issued);
    else if (pipe == PipeId::S)
      await(pipe, getDrained(pipe));
    else
      known[pipe][pipe] = issued[pipe];
  }

private:
  void seal(PipeId drained) {
    if (drained == PipeId::S || drained == PipeId::All)
      sealed = issued[PipeId::S];
  }

  Tick sealed = 0;
  Clock issued = {};
  PerPipe<Clock> known = {};
  /// What each flag that is up tells the pipe that waits for it.
  std::array<Clock, Flag::kCount> carried;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CLOCKS_H
