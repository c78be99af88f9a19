//===- Shadow.cpp - Which bits of local memory are garbage ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Shadow.h"

#include "Ops/Words.h"

#include <algorithm>
#include <cstring>

using namespace asc_runtime;

Shadow::Shadow(int64_t bytes)
    : changedEnd(bytes), summary((bytes + kBlock - 1) / kBlock),
      bits(new uint8_t[summary.size() * kBlock]) {}

/// The first of `bytes[at, end)` that is not 0, or `end`.
static int64_t findNonZero(const uint8_t *bytes, int64_t at, int64_t end) {
  const auto word = [&](int64_t i) {
    return loadWord<uint64_t>(bytes + at, i);
  };
  while (at + 32 <= end && (word(0) | word(1) | word(2) | word(3)) == 0)
    at += 32;
  while (at + 8 <= end && word(0) == 0)
    at += 8;
  while (at < end && bytes[at] == 0)
    ++at;
  return at;
}

int64_t Shadow::findGarbage(int64_t begin, int64_t end) const {
  const int64_t endBlock = (end + kBlock - 1) / kBlock;
  while (begin < end) {
    const int64_t block = findNonZero(summary.data(), begin / kBlock, endBlock);
    if (block == endBlock)
      break;
    begin = std::max(begin, block * kBlock);
    if (!isMixed(begin))
      return begin;
    const int64_t stop = std::min(end, (block + 1) * kBlock);
    begin = findNonZero(bits.get(), begin, stop);
    if (begin < stop)
      return begin;
  }
  return end;
}

void Shadow::fillUnaligned(int64_t begin, int64_t end, Origin origin) {
  if (begin >= end)
    return;
  noteChange(end);
  const auto fillPart = [&](int64_t from, int64_t to) {
    if (from >= to || summary[from / kBlock] == origin)
      return;
    std::memset(expand(from, to), origin == kClean ? 0 : 0xff, to - from);
    summarize(from, to, origin);
  };
  const int64_t first = (begin + kBlock - 1) / kBlock, last = end / kBlock;
  if (first > last)
    return fillPart(begin, end);
  fillPart(begin, first * kBlock);
  std::memset(summary.data() + first, origin, last - first);
  fillPart(last * kBlock, end);
}

void Shadow::copy(int64_t to, Shadow &source, int64_t from, int64_t bytes) {
  const Origin origin = source.findOrigin(from, from + bytes);
  if (origin == kClean)
    return fill(to, to + bytes, kClean);
  if ((to | from | bytes) % kBlock == 0) {
    noteChange(to + bytes);
    std::memmove(&bits[to], &source.bits[from], bytes);
    std::memmove(&summary[to / kBlock], &source.summary[from / kBlock],
                 bytes / kBlock);
    return;
  }
  const uint8_t *const moved = source.expand(from, from + bytes);
  std::memmove(expand(to, to + bytes), moved, bytes);
  summarize(to, to + bytes, origin);
}

uint8_t *Shadow::expand(int64_t begin, int64_t end) {
  if (begin >= end)
    return bits.get();
  for (int64_t block = begin / kBlock; block * kBlock < end; ++block)
    if (summary[block] < kMixed)
      std::memset(&bits[block * kBlock], summary[block] == kClean ? 0 : 0xff,
                  kBlock);
  return getBits(begin);
}

void Shadow::summarize(int64_t begin, int64_t end, Origin origin) {
  if (begin >= end)
    return;
  noteChange(end);
  for (int64_t block = begin / kBlock; block * kBlock < end; ++block) {
    uint64_t any = 0, all = UINT64_MAX;
    for (int64_t i = 0; i < kBlock / 8; ++i) {
      const auto word = loadWord<uint64_t>(&bits[block * kBlock], i);
      any |= word;
      all &= word;
    }
    const Origin kept = origin != kClean ? origin : getOrigin(block * kBlock);
    if (any == 0)
      summary[block] = kClean;
    else
      summary[block] = all == UINT64_MAX ? kept : kept | kMixed;
  }
}
