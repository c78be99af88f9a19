//===- Pipes.h - Pipes, and the events between them -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_PIPES_H
#define ASC_DIALECT_IR_PIPES_H

#include "asc/abi/queues.h"
#include "dialect/IR/Dialect.h"

namespace mlir::asc {

/// Work on `from` that work on `to` waits for.
struct Edge {
  static Edge of(Event event) {
    const auto [from, to] = stringifyEvent(event).split('_');
    return {*symbolizePipe(from), *symbolizePipe(to)};
  }

  /// What a queue's `enque` and `deque` order. Its `free_tensor` and the next
  /// `alloc_tensor` order the reverse.
  static std::optional<Edge> ofQueue(Position source, Position target) {
    const int event = asc_abi::getQueueEvents(static_cast<int64_t>(source),
                                              static_cast<int64_t>(target))
                          .filled;
    return event < 0 ? std::nullopt
                     : std::optional(of(static_cast<Event>(event)));
  }

  /// Nothing if the chip has no such flag.
  std::optional<Event> findEvent() const {
    return symbolizeEvent(
        (stringifyPipe(from) + "_" + stringifyPipe(to)).str());
  }

  Edge reversed() const { return {to, from}; }
  bool operator==(const Edge &other) const {
    return from == other.from && to == other.to;
  }

  Pipe from, to;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_PIPES_H
