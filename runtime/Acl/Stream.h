//===- Stream.h - The streams of acl --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_STREAM_H
#define ASC_RUNTIME_ACL_STREAM_H

#include "Acl/Error.h"
#include "Launch/Stream.h"

#include <functional>
#include <memory>
#include <string>

namespace asc_runtime::acl {

/// The bytes from the first to the last that a copy touches on one side.
struct Rows {
  int64_t getBegin() const { return reinterpret_cast<int64_t>(start); }
  int64_t getEnd() const {
    return getBegin() + static_cast<int64_t>(((height - 1) * pitch) + width);
  }

  /// Null if the task has no such side.
  const void *start = nullptr;
  size_t width = 0, height = 1, pitch = 0;
};

struct Task {
  /// For a kernel. `keepAlive` owns its code.
  static Task launch(Launch launch, std::shared_ptr<void> keepAlive = nullptr);

  /// The kernel's name, or `memcpy` or `memset`.
  std::string name;
  /// Throws if a kernel faults.
  std::function<void(const Interruption &)> run;
  MemoryUse memory = {};
  /// Only of a copy or a fill.
  Rows destination = {}, source = {};
};

struct Graph;

/// What an `aclrtStream` names. The lock of `lockCaptures` guards its capture.
struct AclStream {
  static constexpr const char *kName = "stream";

  /// Also the default stream, for null. Fails if the thread has no device.
  static std::shared_ptr<AclStream> find(aclrtStream handle);

  Stream::Point getEnd() const { return {queue, queue->getEnd()}; }

  const std::shared_ptr<Stream> queue = std::make_shared<Stream>();
  /// The graph that it has joined, and its lane there.
  std::shared_ptr<Graph> graph;
  size_t lane = 0;
};

/// Queues `task`, or keeps it if `stream` is being captured.
void submit(aclrtStream stream, Task task);
/// Queues `task`.
Stream::Point enqueue(const std::shared_ptr<Stream> &queue, Task task);
/// Has `queue` wait for `point`. With `takesFailure`, it also takes over the
/// first failure up to there.
void enqueueWait(const std::shared_ptr<Stream> &queue,
                 const Stream::Point &point, bool takesFailure = false);

/// Waits for `point`, and fails with a fault up to there that no call has
/// returned yet.
void synchronize(const Stream::Point &point);
/// The same for all streams.
void synchronizeDevice();
/// Waits for all streams, and leaves their faults to later calls.
void drainDevice();

/// Programs seldom look at the codes, so a failure of queued work is printed.
void print(const std::exception &error);

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_STREAM_H
