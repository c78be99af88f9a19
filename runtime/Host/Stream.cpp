//===- Stream.cpp - Runs launches in order on a thread of their own -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Failure.h"
#include "Host/Launch.h"
#include "asc/host/abi.h"

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <queue>
#include <thread>
#include <utility>
#include <variant>

using namespace asc_runtime;

/// Has its own thread, because a oneTBB task is not sure to start before
/// somebody waits for it.
struct asc_abi::Stream {
public:
  /// A refused launch is queued too, so that errors keep their order.
  using Item = std::variant<FailurePtr, Launch>;

  Stream() = default;
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;

  ~Stream() {
    {
      const std::scoped_lock lock(mutex);
      closing = true;
    }
    hasWork.notify_one();
    if (thread.joinable())
      thread.join();
    if (firstFailure)
      std::fprintf(stderr, "asc: error that no synchronize reported: %s\n",
                   firstFailure->message.c_str());
  }

  void push(Item item) {
    const std::scoped_lock lock(mutex);
    if (!thread.joinable() && !startThread())
      return;
    items.push(std::move(item));
    ++pushed;
    hasWork.notify_one();
  }

  FailurePtr synchronize() {
    std::unique_lock lock(mutex);
    // Launches that other threads add from now on are not ours to wait for.
    progressed.wait(lock, [this, goal = pushed] { return finished >= goal; });
    return std::move(firstFailure);
  }

private:
  bool startThread() {
    if (FailurePtr failure =
            catchFailure([&] { thread = std::thread([this] { serve(); }); })) {
      failure->message.insert(0, "cannot start the thread of a stream: ");
      record(std::move(failure));
    }
    return thread.joinable();
  }

  static FailurePtr run(Item item) {
    if (const auto *launch = std::get_if<Launch>(&item))
      return catchFailure([&] { launch->run(); });
    return std::get<FailurePtr>(std::move(item));
  }

  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      hasWork.wait(lock, [this] { return closing || !items.empty(); });
      if (items.empty())
        return;
      Item item = std::move(items.front());
      items.pop();

      lock.unlock();
      FailurePtr failure = run(std::move(item));
      lock.lock();

      record(std::move(failure));
      ++finished;
      progressed.notify_all();
    }
  }

  void record(FailurePtr failure) {
    if (!firstFailure)
      firstFailure = std::move(failure);
  }

  std::mutex mutex;
  std::condition_variable hasWork;
  std::condition_variable progressed;
  std::queue<Item> items;
  uint64_t pushed = 0;
  uint64_t finished = 0;
  bool closing = false;
  FailurePtr firstFailure;
  std::thread thread;
};

asc_abi::Stream *asc_abi::asc_rt_create_stream() noexcept {
  return std::make_unique<Stream>().release();
}

void asc_abi::asc_rt_destroy_stream(Stream *stream) noexcept { delete stream; }

void asc_abi::asc_rt_stream_launch(Stream *stream, Stub stub, int64_t blocks,
                                   const Argument *arguments,
                                   size_t count) noexcept {
  if (FailurePtr refusal = catchFailure(
          [&] { stream->push(Launch(stub, blocks, arguments, count)); }))
    stream->push(std::move(refusal));
}

asc_abi::Failure *asc_abi::asc_rt_stream_synchronize(Stream *stream) noexcept {
  return stream->synchronize().release();
}
