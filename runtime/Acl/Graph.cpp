//===- Graph.cpp - Captured work of streams -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acl/Graph.h"

#include "Acl/Handles.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <utility>

using namespace asc_runtime;
using namespace asc_runtime::acl;

std::unique_lock<std::mutex> acl::lockCaptures() {
  static LazyStatic<ForkSafe<std::mutex>> mutex;
  return std::unique_lock<std::mutex>(*mutex);
}

/// Null unless `stream` is being captured. The caller holds the lock.
static Graph *getOpenGraph(const AclStream &stream) {
  return stream.graph && stream.graph->isOpen() ? stream.graph.get() : nullptr;
}

bool acl::isCaptured(const AclStream &stream) {
  const auto lock = lockCaptures();
  return getOpenGraph(stream) != nullptr;
}

bool acl::capture(const AclStream &stream, Task &task) {
  const auto lock = lockCaptures();
  Graph *graph = getOpenGraph(stream);
  if (graph)
    graph->steps.push_back({stream.lane, std::move(task)});
  return graph != nullptr;
}

std::optional<Graph::Mark> acl::captureRecord(const AclStream &stream) {
  const auto lock = lockCaptures();
  Graph *graph = getOpenGraph(stream);
  if (!graph)
    return std::nullopt;
  graph->steps.push_back({stream.lane, Graph::Record()});
  return Graph::Mark{stream.graph, graph->steps.size() - 1};
}

void acl::captureWait(AclStream &stream, const Graph::Mark &mark) {
  // The graph that the stream leaves is let go without the lock.
  std::shared_ptr<Graph> former;
  const auto lock = lockCaptures();
  Graph &graph = *mark.graph;
  if (!graph.isOpen())
    return;
  if (stream.graph != mark.graph) {
    if (getOpenGraph(stream))
      refuse(ACL_ERROR_RT_STREAM_CAPTURED,
             "the stream and the event belong to two captures");
    former = std::exchange(stream.graph, mark.graph);
    graph.sideLanes.push_back(std::make_shared<Stream>());
    stream.lane = graph.sideLanes.size();
  }
  graph.steps.push_back({stream.lane, Graph::Wait{mark.step}});
}

/// The caller holds the lock.
static void execute(Graph &graph, const std::shared_ptr<Stream> &queue) {
  if (graph.lastEnd.stream)
    enqueueWait(queue, graph.lastEnd);
  std::vector<Stream::Point> records(graph.steps.size());
  for (size_t index = 0; index < graph.steps.size(); ++index) {
    const auto &[lane, action] = graph.steps[index];
    const auto &stream = lane == 0 ? queue : graph.sideLanes[lane - 1];
    if (const auto *task = std::get_if<Task>(&action))
      enqueue(stream, *task);
    else if (const auto *wait = std::get_if<Graph::Wait>(&action))
      enqueueWait(stream, records[wait->step]);
    else
      records[index] = {stream, stream->getEnd()};
  }
  for (const auto &lane : graph.sideLanes)
    enqueueWait(queue, {lane, lane->getEnd()}, /*takesFailure=*/true);
  graph.lastEnd = {queue, queue->getEnd()};
}

aclError aclmdlRICaptureBegin(aclrtStream handle, aclmdlRICaptureMode) {
  return run([&] {
    const auto stream = AclStream::find(require(handle, "the stream"));
    auto graph = std::make_shared<Graph>();
    graph->origin = handle;
    const auto lock = lockCaptures();
    if (getOpenGraph(*stream))
      refuse(ACL_ERROR_RT_STREAM_CAPTURED, "the stream is being captured");
    stream->graph.swap(graph);
    stream->lane = 0;
  });
}

aclError aclmdlRICaptureEnd(aclrtStream handle, aclmdlRI *modelRI) {
  return run([&] {
    require(modelRI, "modelRI");
    const auto stream = AclStream::find(require(handle, "the stream"));
    const auto lock = lockCaptures();
    if (!stream->graph || stream->graph->origin != handle)
      refuse(ACL_ERROR_RT_PARAM_INVALID, "no capture began on this stream");
    stream->graph->origin = nullptr;
    *modelRI = Handles<Graph>::add(std::exchange(stream->graph, nullptr));
  });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream handle) {
  return run([&] {
    const auto stream = AclStream::find(handle);
    const auto graph = Handles<Graph>::find(modelRI);
    const auto lock = lockCaptures();
    Graph *outer = getOpenGraph(*stream);
    if (!outer)
      return execute(*graph, stream->queue);
    // The order of the calls keeps every dependence.
    for (const Graph::Step &step : graph->steps)
      if (std::holds_alternative<Task>(step.action))
        outer->steps.push_back({stream->lane, step.action});
  });
}

aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char *path, uint32_t) {
  return run([&] {
    const auto graph = Handles<Graph>::find(modelRI);
    auto tasks = nlohmann::json::array();
    for (const Graph::Step &step : graph->steps)
      if (const auto *task = std::get_if<Task>(&step.action))
        tasks.push_back({{"name", task->name}});
    std::ofstream file(require(path, "path"));
    if (!(file << tasks.dump(2) << '\n' << std::flush))
      refuse(ACL_ERROR_WRITE_FILE, "cannot write '", path, "'");
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return run([&] { Handles<Graph>::remove(modelRI); });
}
