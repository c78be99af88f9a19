//===- UnwrittenBytes.cpp - What nobody has written of an allocation ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/UnwrittenBytes.h"

#include "Check/Options.h"
#include "Core/Allocations.h"

#include <cstring>

using namespace asc_runtime;

/// Data holds fewer bytes of the pattern in a row by chance.
constexpr int64_t kSureBytes = 8;

UnwrittenBytes::UnwrittenBytes(Run run) {
  if (getCheckOptions().dirtiesMalloc)
    add(run);
}

void UnwrittenBytes::makeDirty(void *memory, size_t bytes) {
  if (!getCheckOptions().dirtiesMalloc) {
    std::memset(memory, 0, bytes);
    return;
  }
  const auto address = reinterpret_cast<int64_t>(memory);
  uint8_t page[4096];
  for (size_t at = 0; at < std::min(bytes, sizeof(page)); ++at)
    page[at] = getPattern(address + static_cast<int64_t>(at));
  for (size_t done = 0; done < bytes; done += sizeof(page))
    std::memcpy(static_cast<uint8_t *>(memory) + done, page,
                std::min(bytes - done, sizeof(page)));
}

void UnwrittenBytes::noteHostWrite(const void *to, const void *from,
                                   size_t bytes) {
  if (!existAnywhere() || bytes == 0)
    return;
  const auto target = reinterpret_cast<int64_t>(to);
  const auto source = reinterpret_cast<int64_t>(from);
  const auto size = static_cast<int64_t>(bytes);
  const Allocation written = findAllocation(target);
  if (!written.unwritten)
    return;
  std::vector<Run> moved;
  if (const auto read = findAllocation(source).unwritten)
    read->find({source, source + size}, /*elementBytes=*/1, moved);
  {
    const std::scoped_lock lock(written.unwritten->mutex);
    written.unwritten->erase({target, target + size});
  }
  for (const Run &run : moved)
    written.unwritten->add(
        {run.begin - source + target,
         std::min(run.end - source + target, written.begin + written.bytes)});
}

void UnwrittenBytes::add(Run run) {
  if (run.begin >= run.end)
    return;
  const std::scoped_lock lock(mutex);
  pieces.assign(run.begin, run.end, true);
  if (!hasAny.exchange(true))
    ++instances;
}

void UnwrittenBytes::erase(Run run) {
  if (run.begin >= run.end)
    return;
  pieces.erase(run.begin, run.end);
  if (pieces.empty() && hasAny.exchange(false))
    --instances;
}

void UnwrittenBytes::markWritten(const Access &access) {
  const std::scoped_lock lock(mutex);
  access.forEachRun([&](int64_t begin, int64_t end) { erase({begin, end}); });
}

/// The first address of `[at, end)` that holds the pattern, or that does not.
static int64_t findByte(int64_t at, int64_t end, bool isPattern) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  while (at < end && (*reinterpret_cast<const uint8_t *>(at) ==
                      UnwrittenBytes::getPattern(at)) != isPattern)
    ++at;
  return at;
}

void UnwrittenBytes::dropOverwritten(Run piece, int64_t elementBytes) {
  if (findByte(piece.begin, piece.end, false) == piece.end)
    return;
  // The last byte that was written may well equal the pattern's.
  const int64_t doubt = elementBytes == 1 ? 4 : 0;
  int64_t kept = piece.begin;
  for (int64_t at = piece.begin; at < piece.end;) {
    int64_t begin = findByte(at, piece.end, true);
    int64_t end = at = findByte(begin, piece.end, false);
    if (end - begin < kSureBytes)
      continue;
    if (begin != piece.begin)
      begin = (begin + doubt + elementBytes - 1) & -elementBytes;
    if (end != piece.end)
      end = (end - doubt) & -elementBytes;
    erase({kept, begin});
    kept = end;
  }
  erase({kept, piece.end});
}

void UnwrittenBytes::find(Run run, int64_t elementBytes,
                          std::vector<Run> &found) {
  const std::scoped_lock lock(mutex);
  const size_t known = found.size();
  const auto append = [&](int64_t begin, int64_t end, bool) {
    found.push_back({begin, end});
  };
  pieces.forEach(run.begin - (2 * kSureBytes), run.end + (2 * kSureBytes),
                 append);
  for (; found.size() > known; found.pop_back())
    if (found.back().begin < run.end && run.begin < found.back().end)
      dropOverwritten(found.back(), elementBytes);
  pieces.forEach(run.begin, run.end, append);
}
