//===- Mirrors.cpp - Parts of UB that are only in global memory -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Mirrors.h"

#include <cstring>
#include <utility>

using namespace asc_runtime;

static uintptr_t toAddress(const uint8_t *pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

static uint8_t *toPointer(uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<uint8_t *>(address);
}

const Mirrors::Mirror *Mirrors::find(uintptr_t begin, uintptr_t end) const {
  for (int i = 0; i < count; ++i)
    if (mirrors[i].contains(begin, end))
      return &mirrors[i];
  return nullptr;
}

void Mirrors::fillIn(int index) {
  const Mirror mirror = std::exchange(mirrors[index], mirrors[--count]);
  std::memcpy(toPointer(mirror.begin), toPointer(mirror.begin + mirror.shift),
              mirror.end - mirror.begin);
}

void Mirrors::add(const Mirror &mirror) {
  for (int i = 0; i < count; ++i) {
    if (mirrors[i].end == mirror.begin && mirrors[i].shift == mirror.shift) {
      mirrors[i].end = mirror.end;
      return;
    }
  }
  if (count == kCapacity)
    fillIn(0);
  mirrors[count++] = mirror;
}

void Mirrors::forget(uintptr_t begin, uintptr_t end) {
  for (int i = count - 1; i >= 0; --i) {
    Mirror &mirror = mirrors[i];
    if (mirror.end <= begin || end <= mirror.begin)
      continue;
    if (begin <= mirror.begin && mirror.end <= end) {
      mirror = mirrors[--count];
    } else if (begin <= mirror.begin) {
      mirror.begin = end;
    } else if (const uintptr_t last = std::exchange(mirror.end, begin);
               last > end) {
      // The range lies within this mirror, and so overlaps no other.
      return add({end, last, mirror.shift});
    }
  }
}

void Mirrors::defer(uint8_t *local, const uint8_t *global, int64_t bytes) {
  if (bytes == 0)
    return;
  const uintptr_t begin = toAddress(local), end = begin + bytes;
  forget(begin, end);
  add({begin, end, toAddress(global) - begin});
}

void Mirrors::settle(const uint8_t *start, int64_t bytes) {
  const uintptr_t begin = toAddress(start), end = begin + bytes;
  for (int i = count - 1; i >= 0; --i) {
    const Mirror &mirror = mirrors[i];
    if ((begin < mirror.end && mirror.begin < end) ||
        (begin < mirror.end + mirror.shift &&
         mirror.begin + mirror.shift < end))
      fillIn(i);
  }
}

const uint8_t *Mirrors::locate(const uint8_t *local, int64_t bytes) {
  const uintptr_t begin = toAddress(local);
  if (const Mirror *mirror = find(begin, begin + bytes))
    return toPointer(begin + mirror->shift);
  settle(local, bytes);
  return local;
}

uint8_t *Mirrors::claim(uint8_t *local, int64_t bytes, bool early) {
  if (bytes == 0)
    return local;
  const uintptr_t begin = toAddress(local), end = begin + bytes;
  forget(begin, end);
  // Bytes that are written again are better off in UB.
  if (!early || !expected.contains(begin, end) || begin < writtenEnd)
    return local;
  writtenEnd = end;
  add({begin, end, expected.shift});
  return toPointer(begin + expected.shift);
}

void Mirrors::expect(uint8_t *global, const uint8_t *local, int64_t bytes) {
  settle(global, bytes);
  const uintptr_t begin = toAddress(local);
  writtenEnd = 0;
  expected = {begin, begin + bytes, toAddress(global) - begin};
}

bool Mirrors::complete() {
  const Mirror copy = std::exchange(expected, {});
  const Mirror *mirror = find(copy.begin, copy.end);
  return mirror && mirror->shift == copy.shift;
}
