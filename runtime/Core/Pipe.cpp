//===- Pipe.cpp - The allocator behind TPipe ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Pipe.h"

using namespace asc_runtime;
using asc_abi::kBlockBytes;
using asc_abi::kUbBytes;

/// Sums of smaller requests cannot overflow.
constexpr int64_t kMaxRequestBytes = int64_t{1} << 56;

static int64_t alignToBlock(int64_t bytes) {
  return (bytes + kBlockBytes - 1) / kBlockBytes * kBlockBytes;
}

static std::string describeGroup(const char *name, int64_t count,
                                 int64_t bytes) {
  std::string line = concat("\n  '", name, "' takes ", count * bytes, " bytes");
  if (count > 1)
    line += concat(" (", count, " buffers of ", bytes, ")");
  return line;
}

void Pipe::init(Site site, int64_t start) {
  // `TPipe pipe; pipe.init();` comes here twice, and loses nothing by it.
  if (bufferCount > 0)
    fault(site, FaultKind::QueueMisuse,
          "a core has one TPipe at a time; destroy the first one before this");
  alive = true;
  base = alignToBlock(start);
  reset();
}

Buffer &Pipe::allocate(Site site, const char *name, int64_t count,
                       int64_t bytes) {
  if (!alive)
    fault(site, FaultKind::QueueMisuse, "init_buffer of '", name,
          "' on a TPipe that was destroyed");
  checkRange(site, "the number of buffers", count, 1, kMaxBuffers);
  checkRange(site, "the length of a buffer", bytes, 0, INT64_MAX);
  if (bytes > kMaxRequestBytes)
    fault(site, FaultKind::OutOfLocalMemory, "a buffer of '", name, "' needs ",
          bytes, " bytes of UB; the core has ", kUbBytes);
  if (bufferCount + count > kMaxBuffers)
    fault(site, FaultKind::OutOfLocalMemory, "'", name, "' makes ",
          bufferCount + count, " buffers; a TPipe has at most ", kMaxBuffers);

  bytes = alignToBlock(bytes);
  if (top + count * bytes > kUbBytes)
    fault(site, FaultKind::OutOfLocalMemory, "the kernel needs ",
          top + count * bytes, " bytes of UB; the core has ", kUbBytes,
          describeUse(), describeGroup(name, count, bytes));

  Buffer &first = buffers[bufferCount];
  const int groupSize = static_cast<int>(count);
  for (int i = 0; i < groupSize; ++i, ++bufferCount, top += bytes)
    buffers[bufferCount] = {top, bytes, firstId + bufferCount, name, groupSize};
  return first;
}

int64_t Pipe::addQueue(Site site, const char *name, int64_t count,
                       int64_t bytes, int64_t depth, Position source,
                       Position target) {
  checkRange(site, "the depth of a queue", depth, 0, INT64_MAX);
  Buffer &first = allocate(site, name, count, bytes);
  queues[queueCount] = Queue(site, events, first, depth, source, target);
  return firstId + queueCount++;
}

std::string Pipe::describeUse() const {
  std::string lines;
  if (base > 0)
    lines = concat("\n  automatic tensors take ", base, " bytes");
  for (int i = 0; i < bufferCount; i += buffers[i].groupSize)
    lines +=
        describeGroup(buffers[i].owner, buffers[i].groupSize, buffers[i].bytes);
  return lines;
}

void Pipe::faultNoQueue(Site site, int64_t handle) {
  fault(site, FaultKind::QueueMisuse,
        handle == 0 ? "the queue has no buffers; call init_buffer first"
                    : "the queue lost its buffers when its TPipe was reset or "
                      "destroyed; call init_buffer again");
}
