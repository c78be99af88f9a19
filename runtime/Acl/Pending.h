//===- Pending.h - Work that the host has not waited for ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program may touch what a task uses only once it has waited for that task.
// Whether it has is a matter of its calls, and not of how far the streams have
// got. So what is found here is found on every run.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_PENDING_H
#define ASC_RUNTIME_ACL_PENDING_H

#include "Acl/Stream.h"

namespace asc_runtime::acl {

/// Pushes `queued`, which does `task`, and keeps what it touches until the host
/// has waited for it.
Stream::Point addPending(const std::shared_ptr<Stream> &queue, const Task &task,
                         Stream::Task queued);

// The ways in which the host learns that work is done.
void await(const Stream::Point &point);
/// Whether it is, without waiting.
bool query(const Stream::Point &point);

/// Lets the host change the sources of the first `count` tasks of `stream`.
void releaseSources(const Stream *stream, uint64_t count);

/// Fails if the host has changed the source of a copy that was pending, and no
/// call has said so yet.
void throwHostRace();

/// For `call`, which is about to do `task` on the host's thread. The vendor's
/// runtime would let that race with pending work. This warns, and waits.
void awaitRivals(const char *call, const Task &task);
/// The same for a call that frees `memory`.
void awaitUsers(const char *call, const void *memory);

/// Whether a pending kernel has a loop that polls.
bool mayAnyPoll();

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_PENDING_H
