//===- Arena.cpp - A range of UB and the buffers cut from it --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Arena.h"

#include <utility>

using namespace asc_runtime;
using asc_abi::Memory;

/// Sums of smaller requests cannot overflow.
constexpr int64_t kMaxRequestBytes = int64_t{1} << 56;

static std::string describeGroup(const char *name, int64_t count,
                                 int64_t bytes) {
  std::string line = concat("\n  '", name, "' takes ", count * bytes, " bytes");
  if (count > 1)
    line += concat(" (", count, " buffers of ", bytes, ")");
  return line;
}

int64_t Arena::bump(Site site, const char *name, int64_t position,
                    int64_t count, int64_t bytes) {
  const Memory memory = asc_abi::getMemory(position);
  const asc_abi::MemoryInfo &info = getInfo(memory);
  checkRange(site, "the length of a buffer", bytes, 0, INT64_MAX);
  if (bytes > kMaxRequestBytes)
    fault(site, FaultKind::OutOfLocalMemory, "a buffer of '", name, "' needs ",
          bytes, " bytes of ", info.name, "; the core has ", info.bytes);
  if (shape.name && memory != shape.memory)
    fault(site, FaultKind::BadArgument, "'", name, "' needs ", info.name,
          ", but pool '", shape.name, "' is in ", getInfo(shape.memory).name);

  bytes = alignToBlock(bytes);
  const bool isPipesL1 = !shape.name && memory == Memory::L1;
  const int64_t end = shape.name  ? shape.end
                      : isPipesL1 ? info.bytes - asc_abi::kReservedL1Bytes
                                  : info.bytes;
  int64_t &top = getTop(memory);
  const int64_t needed = top + (count * bytes) + (isPipesL1 ? tscmBytes : 0);
  if (needed > end)
    fault(site, FaultKind::OutOfLocalMemory,
          shape.name
              ? concat("pool '", shape.name, "' needs ", needed - shape.start,
                       " bytes; it has ", end - shape.start)
              : concat("the kernel needs ", needed, " bytes of ", info.name,
                       "; the core has ", end),
          describeUse(memory), describeGroup(name, count, bytes));
  if (isPipesL1 && position == asc_abi::kPositionTscm)
    return end - (tscmBytes += count * bytes);
  return std::exchange(top, top + (count * bytes));
}

Buffer &Arena::allocate(Site site, const char *name, int64_t position,
                        int64_t count, int64_t bytes) {
  checkRange(site, "the number of buffers", count, 1, kMaxBuffers);
  if (bufferCount + count > shape.maxBuffers)
    fault(site, FaultKind::OutOfLocalMemory, "'", name, "' makes ",
          bufferCount + count, " buffers; ",
          shape.name ? concat("pool '", shape.name, "'") : "a TPipe",
          " has at most ", shape.maxBuffers);

  int64_t offset = bump(site, name, position, count, bytes);
  bytes = alignToBlock(bytes);
  Buffer &first = buffers[bufferCount];
  const int groupSize = static_cast<int>(count);
  for (int i = 0; i < groupSize; ++i, ++bufferCount, offset += bytes)
    buffers[bufferCount] = {offset, bytes,     shape.firstId + bufferCount,
                            name,   groupSize, asc_abi::getMemory(position)};
  return first;
}

int64_t Arena::addQueue(Site site, EventPool &events, const char *name,
                        int64_t count, int64_t bytes, int64_t depth,
                        Position source, Position target) {
  checkRange(site, "the depth of a queue", depth, 0, INT64_MAX);
  Buffer &first =
      allocate(site, name,
               asc_abi::getBufferPosition(static_cast<int64_t>(source),
                                          static_cast<int64_t>(target)),
               count, bytes);
  new (&queues[queueCount]) Queue(site, events, first, depth, source, target);
  return shape.firstId + queueCount++;
}

int64_t Arena::cutPool(Site site, const char *name, int64_t position,
                       int64_t bytes) {
  const int64_t offset = bump(site, name, position, 1, bytes);
  if (bytes != 0)
    poolLines.emplace_back(asc_abi::getMemory(position),
                           describeGroup(name, 1, alignToBlock(bytes)));
  return offset;
}

std::string Arena::describeUse(Memory memory) const {
  std::string lines;
  if (!shape.name && shape.start > 0 && memory == Memory::Ub)
    lines = concat("\n  automatic tensors take ", shape.start, " bytes");
  for (int i = 0; i < bufferCount; i += buffers[i].groupSize)
    if (buffers[i].memory == memory)
      lines += describeGroup(buffers[i].owner, buffers[i].groupSize,
                             buffers[i].bytes);
  for (const auto &[ownMemory, line] : poolLines)
    if (ownMemory == memory)
      lines += line;
  return lines;
}
