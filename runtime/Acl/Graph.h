//===- Graph.h - Captured work of streams ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_GRAPH_H
#define ASC_RUNTIME_ACL_GRAPH_H

#include "Acl/Stream.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

namespace asc_runtime::acl {

/// What an `aclmdlRI` names. Each stream that joins its capture is a lane, and
/// lanes run side by side. Lane 0 runs on the stream that executes the graph.
struct Graph {
  static constexpr const char *kName = "model";

  /// An event that was recorded during the capture.
  struct Mark {
    std::shared_ptr<Graph> graph;
    size_t step;
  };

  struct Record {};
  struct Wait {
    /// The index of a `Record`.
    size_t step;
  };
  struct Step {
    size_t lane;
    std::variant<Task, Record, Wait> action;
  };

  bool isOpen() const { return origin != nullptr; }

  /// The stream that began the capture; null once that has ended.
  std::atomic<aclrtStream> origin = nullptr;
  /// In the order of the calls.
  std::vector<Step> steps;
  /// The lanes from 1 on.
  std::vector<std::shared_ptr<Stream>> sideLanes;
  /// The end of the last execution, for which the next one waits.
  Stream::Point lastEnd;
};

/// Guards graphs, events, and which graph a stream has joined.
std::unique_lock<std::mutex> lockCaptures();

bool isCaptured(const AclStream &stream);

// These do nothing unless there is a capture under way.

/// Returns whether it has taken `task`.
bool capture(const AclStream &stream, Task &task);
std::optional<Graph::Mark> captureRecord(const AclStream &stream);
/// Has `stream` join the capture, if it has not yet.
void captureWait(AclStream &stream, const Graph::Mark &mark);

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_GRAPH_H
