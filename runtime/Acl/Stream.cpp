//===- Stream.cpp - Streams, events and captured graphs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A task runs in the call that submits it. A program submits the record of an
// event before any wait for it, so that order keeps every dependence, and it
// is the order of a captured graph too.
//
//===----------------------------------------------------------------------===//

#include "Acl/Stream.h"

#include "Acl/Handles.h"
#include "Host/Launch.h"
#include "Host/Registry.h"
#include "asc/host/acl_abi.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <optional>
#include <utility>

using namespace asc_runtime;
using namespace asc_runtime::acl;

namespace {
struct Graph {
  static constexpr const char *kName = "model";

  std::mutex mutex;
  std::vector<Task> tasks;
  /// The stream that began the capture; null once it has ended.
  std::atomic<aclrtStream> origin = nullptr;
};

struct Stream {
  static constexpr const char *kName = "stream";

  bool isCaptured() const { return graph && graph->origin; }

  /// Held while a task runs.
  std::mutex mutex;
  std::shared_ptr<Graph> graph;
  /// The first that no call has returned yet.
  std::optional<Error> failure;
};

struct Event {
  static constexpr const char *kName = "event";

  struct Record {
    std::chrono::steady_clock::time_point time;
    std::shared_ptr<Stream> stream;
    /// Set if the stream was being captured.
    std::shared_ptr<Graph> graph;
  };

  std::optional<Record> get() {
    const std::scoped_lock lock(mutex);
    return record;
  }

  void set(std::optional<Record> value) {
    const std::scoped_lock lock(mutex);
    record = std::move(value);
  }

private:
  std::mutex mutex;
  std::optional<Record> record;
};
} // namespace

static std::shared_ptr<Stream> findStream(aclrtStream handle) {
  static void *const defaultStream = Handles<Stream>::add();
  return Handles<Stream>::find(handle ? handle : defaultStream);
}

/// Programs seldom look at the codes, so a kernel's failure is also printed.
static void print(const std::exception &error) {
  std::fflush(stdout);
  std::fprintf(stderr, "asc: error: %s\n", error.what());
}

static void keepFailure(Stream &stream, aclError code,
                        const std::exception &error) {
  print(error);
  if (!stream.failure)
    stream.failure.emplace(code, error.what());
}

static void synchronize(Stream &stream) {
  const std::scoped_lock lock(stream.mutex);
  if (stream.isCaptured())
    refuse(ACL_ERROR_RT_STREAM_CAPTURED, "the stream is being captured");
  if (auto failure = std::exchange(stream.failure, std::nullopt))
    throw Error(*failure);
}

void acl::submit(aclrtStream handle, Task task) {
  const auto stream = findStream(handle);
  const std::scoped_lock lock(stream->mutex);
  if (stream->isCaptured()) {
    const std::scoped_lock graphLock(stream->graph->mutex);
    stream->graph->tasks.push_back(std::move(task));
    return;
  }
  try {
    task.run();
  } catch (const std::exception &error) {
    keepFailure(*stream, ACL_ERROR_RT_AICORE_EXCEPTION, error);
  }
}

void acl::synchronizeDevice() {
  for (const auto &stream : Handles<Stream>::getAll())
    synchronize(*stream);
}

void asc_abi::asc_rt_acl_launch(void *handle, Stub stub, int64_t blocks,
                                const Argument *arguments,
                                size_t count) noexcept {
  try {
    const Launch launch(stub, blocks, arguments, count);
    submit(handle, {findKernel(stub).name, [launch] { launch.run(); }});
  } catch (const std::exception &error) {
    const Error refusal(ACL_ERROR_RT_PARAM_INVALID, error.what());
    remember("<<<>>>", refusal);
    const auto keep = [&] {
      const auto stream = findStream(handle);
      const std::scoped_lock lock(stream->mutex);
      keepFailure(*stream, refusal.code, refusal);
    };
    if (run(keep, "<<<>>>") != ACL_SUCCESS)
      print(refusal);
  }
}

aclError aclrtCreateStream(aclrtStream *stream) {
  return run([&] {
    require(stream, "stream");
    *stream = Handles<Stream>::add();
  });
}

aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t, uint32_t) {
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return run([&] { Handles<Stream>::remove(stream); });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return aclrtDestroyStream(stream);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return run([&] { synchronize(*findStream(stream)); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t) {
  return aclrtSynchronizeStream(stream);
}

aclError aclrtCreateEvent(aclrtEvent *event) {
  return run([&] {
    require(event, "event");
    *event = Handles<Event>::add();
  });
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t) {
  return aclrtCreateEvent(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t) {
  return aclrtCreateEvent(event);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return run([&] { Handles<Event>::remove(event); });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream handle) {
  return run([&] {
    const auto stream = findStream(handle);
    const std::scoped_lock lock(stream->mutex);
    Handles<Event>::find(event)->set(
        Event::Record{std::chrono::steady_clock::now(), stream,
                      stream->isCaptured() ? stream->graph : nullptr});
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return run([&] {
    findStream(stream);
    Handles<Event>::find(event)->set(std::nullopt);
  });
}

aclError aclrtStreamWaitEvent(aclrtStream handle, aclrtEvent event) {
  return run([&] {
    const auto stream = findStream(handle);
    const auto record = Handles<Event>::find(event)->get();
    if (!record || !record->graph || !record->graph->origin)
      return;
    const std::scoped_lock lock(stream->mutex);
    if (stream->isCaptured() && stream->graph != record->graph)
      refuse(ACL_ERROR_RT_STREAM_CAPTURED,
             "the stream and the event belong to two captures");
    stream->graph = record->graph;
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return run([&] {
    if (const auto record = Handles<Event>::find(event)->get())
      synchronize(*record->stream);
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event,
                               aclrtEventRecordedStatus *status) {
  return run([&] {
    Handles<Event>::find(event);
    *require(status, "status") = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  });
}

aclError aclrtEventElapsedTime(float *ms, aclrtEvent start, aclrtEvent end) {
  return run([&] {
    const auto getTime = [](aclrtEvent event) {
      const auto record = Handles<Event>::find(event)->get();
      if (!record || record->graph)
        refuse(ACL_ERROR_RT_PARAM_INVALID, "an event is not recorded",
               record ? " outside a capture" : "");
      return record->time;
    };
    const std::chrono::duration<float, std::milli> time =
        getTime(end) - getTime(start);
    *require(ms, "ms") = time.count();
  });
}

aclError aclmdlRICaptureBegin(aclrtStream handle, aclmdlRICaptureMode) {
  return run([&] {
    const auto stream = Handles<Stream>::find(handle);
    const std::scoped_lock lock(stream->mutex);
    if (stream->isCaptured())
      refuse(ACL_ERROR_RT_STREAM_CAPTURED, "the stream is being captured");
    stream->graph = std::make_shared<Graph>();
    stream->graph->origin = handle;
  });
}

aclError aclmdlRICaptureEnd(aclrtStream handle, aclmdlRI *modelRI) {
  return run([&] {
    require(modelRI, "modelRI");
    const auto stream = Handles<Stream>::find(handle);
    const std::scoped_lock lock(stream->mutex);
    if (!stream->graph || stream->graph->origin != handle)
      refuse(ACL_ERROR_RT_PARAM_INVALID, "no capture began on this stream");
    stream->graph->origin = nullptr;
    *modelRI = Handles<Graph>::add(std::exchange(stream->graph, nullptr));
  });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return run([&] {
    const auto graph = Handles<Graph>::find(modelRI);
    for (const Task &task : graph->tasks)
      submit(stream, task);
  });
}

aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char *path, uint32_t) {
  return run([&] {
    const auto graph = Handles<Graph>::find(modelRI);
    auto tasks = nlohmann::json::array();
    for (const Task &task : graph->tasks)
      tasks.push_back({{"name", task.name}});
    std::ofstream file(require(path, "path"));
    if (!(file << tasks.dump(2) << '\n' << std::flush))
      refuse(ACL_ERROR_WRITE_FILE, "cannot write '", path, "'");
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return run([&] { Handles<Graph>::remove(modelRI); });
}
