//===- Event.cpp - The events of acl --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acl/Device.h"
#include "Acl/Graph.h"
#include "Acl/Handles.h"
#include "Acl/Pending.h"

#include <optional>

using namespace asc_runtime;
using namespace asc_runtime::acl;

namespace {
/// The work that was queued before the last `aclrtRecordEvent`.
struct Record {
  Stream::Point point;
  /// Set when the stream gets there.
  std::shared_ptr<Stream::Clock::time_point> time;
  /// In place of those, if the stream was being captured.
  std::optional<Graph::Mark> mark;
};

struct Event {
  static constexpr const char *kName = "event";

  /// Guarded by the lock of `lockCaptures`.
  std::shared_ptr<const Record> record;
};
} // namespace

static std::shared_ptr<const Record> getRecord(aclrtEvent handle) {
  const auto event = Handles<Event>::find(handle);
  const auto lock = lockCaptures();
  return event->record;
}

static void setRecord(Event &event, std::shared_ptr<const Record> record) {
  // The old record may own a stream, and so is let go without the lock.
  const auto lock = lockCaptures();
  event.record.swap(record);
}

aclError aclrtCreateEvent(aclrtEvent *event) {
  return run([&] {
    require(event, "event");
    requireDevice();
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

aclError aclrtRecordEvent(aclrtEvent handle, aclrtStream streamHandle) {
  return run([&] {
    const auto stream = AclStream::find(streamHandle);
    const auto event = Handles<Event>::find(handle);
    const auto record = std::make_shared<Record>();
    record->mark = captureRecord(*stream);
    if (!record->mark) {
      record->time = std::make_shared<Stream::Clock::time_point>();
      const auto stamp = [time = record->time](const Interruption &) {
        *time = Stream::Clock::now();
      };
      Stream::Task marker{stamp};
      marker.isMarker = true;
      record->point = {stream->queue, stream->queue->push(std::move(marker))};
      // A copy that is held back would count towards the elapsed time.
      stream->queue->hasReached(record->point.count);
    }
    setRecord(*event, record);
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return run([&] {
    AclStream::find(stream);
    setRecord(*Handles<Event>::find(event), nullptr);
  });
}

aclError aclrtStreamWaitEvent(aclrtStream handle, aclrtEvent event) {
  return run([&] {
    const auto stream = AclStream::find(handle);
    const auto record = getRecord(event);
    if (record && record->mark)
      captureWait(*stream, *record->mark);
    else if (record)
      enqueueWait(stream->queue, record->point);
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return run([&] {
    const auto record = getRecord(event);
    if (record && !record->mark)
      synchronize(record->point);
    else if (record && record->mark->graph->isOpen())
      refuse(ACL_ERROR_RT_STREAM_CAPTURED, "the event is being captured");
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event,
                               aclrtEventRecordedStatus *status) {
  return run([&] {
    const auto record = getRecord(event);
    *require(status, "status") = !record || record->mark || query(record->point)
                                     ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                     : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtEventElapsedTime(float *ms, aclrtEvent start, aclrtEvent end) {
  return run([&] {
    const auto getTime = [](aclrtEvent event) {
      const auto record = getRecord(event);
      if (!record || record->mark)
        refuse(ACL_ERROR_RT_PARAM_INVALID, "an event is not recorded",
               record ? " outside a capture" : "");
      record->point.stream->wait(record->point.count);
      return *record->time;
    };
    const std::chrono::duration<float, std::milli> time =
        getTime(end) - getTime(start);
    *require(ms, "ms") = time.count();
  });
}
