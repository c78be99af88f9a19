//===- Arena.cpp - A range of UB and the buffers cut from it --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Arena.h"

using namespace asc_runtime;
using asc_abi::kUbBytes;

/// Sums of smaller requests cannot overflow.
constexpr int64_t kMaxRequestBytes = int64_t{1} << 56;

static std::string describeGroup(const char *name, int64_t count,
                                 int64_t bytes) {
  std::string line = concat("\n  '", name, "' takes ", count * bytes, " bytes");
  if (count > 1)
    line += concat(" (", count, " buffers of ", bytes, ")");
  return line;
}

int64_t Arena::bump(Site site, const char *name, int64_t count, int64_t bytes) {
  checkRange(site, "the length of a buffer", bytes, 0, INT64_MAX);
  if (bytes > kMaxRequestBytes)
    fault(site, FaultKind::OutOfLocalMemory, "a buffer of '", name, "' needs ",
          bytes, " bytes of UB; the core has ", kUbBytes);
  bytes = alignToBlock(bytes);
  const int64_t newTop = top + count * bytes;
  if (newTop > shape.end)
    fault(site, FaultKind::OutOfLocalMemory,
          shape.name
              ? concat("pool '", shape.name, "' needs ", newTop - shape.start,
                       " bytes; it has ", shape.end - shape.start)
              : concat("the kernel needs ", newTop,
                       " bytes of UB; the core has ", kUbBytes),
          describeUse(), describeGroup(name, count, bytes));
  top = newTop;
  return bytes;
}

Buffer &Arena::allocate(Site site, const char *name, int64_t count,
                        int64_t bytes) {
  checkRange(site, "the number of buffers", count, 1, kMaxBuffers);
  if (bufferCount + count > shape.maxBuffers)
    fault(site, FaultKind::OutOfLocalMemory, "'", name, "' makes ",
          bufferCount + count, " buffers; ",
          shape.name ? concat("pool '", shape.name, "'") : "a TPipe",
          " has at most ", shape.maxBuffers);

  int64_t offset = top;
  bytes = bump(site, name, count, bytes);
  Buffer &first = buffers[bufferCount];
  const int groupSize = static_cast<int>(count);
  for (int i = 0; i < groupSize; ++i, ++bufferCount, offset += bytes)
    buffers[bufferCount] = {offset, bytes, shape.firstId + bufferCount, name,
                            groupSize};
  return first;
}

int64_t Arena::addQueue(Site site, EventPool &events, const char *name,
                        int64_t count, int64_t bytes, int64_t depth,
                        Position source, Position target) {
  checkRange(site, "the depth of a queue", depth, 0, INT64_MAX);
  Buffer &first = allocate(site, name, count, bytes);
  new (&queues[queueCount]) Queue(site, events, first, depth, source, target);
  return shape.firstId + queueCount++;
}

int64_t Arena::cutPool(Site site, const char *name, int64_t bytes) {
  const int64_t offset = top;
  if (const int64_t taken = bump(site, name, 1, bytes))
    poolLines += describeGroup(name, 1, taken);
  return offset;
}

std::string Arena::describeUse() const {
  std::string lines;
  if (!shape.name && shape.start > 0)
    lines = concat("\n  automatic tensors take ", shape.start, " bytes");
  for (int i = 0; i < bufferCount; i += buffers[i].groupSize)
    lines +=
        describeGroup(buffers[i].owner, buffers[i].groupSize, buffers[i].bytes);
  return lines + poolLines;
}
