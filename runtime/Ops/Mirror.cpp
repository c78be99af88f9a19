//===- Mirror.cpp - Leaves copies out -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/mirror.h"
#include "Core/Core.h"

using namespace asc_runtime;

static Mirrors &getMirrors(asc_abi::Core *core) {
  return CoreState::from(core).mirrors;
}

void asc_abi::asc_rt_defer_copy(Core *core, Site, uint8_t *dst,
                                const uint8_t *src, int64_t bytes) {
  getMirrors(core).defer(dst, src, bytes);
}

void asc_abi::asc_rt_settle(Core *core, Site, const uint8_t *start,
                            int64_t bytes) {
  getMirrors(core).settle(start, bytes);
}

const uint8_t *asc_abi::asc_rt_locate(Core *core, Site, const uint8_t *start,
                                      int64_t bytes) {
  return getMirrors(core).locate(start, bytes);
}

uint8_t *asc_abi::asc_rt_claim(Core *core, Site, uint8_t *start, int64_t bytes,
                               int64_t early) {
  return getMirrors(core).claim(start, bytes, early != 0);
}

void asc_abi::asc_rt_expect_copy(Core *core, Site, ElementType, uint8_t *dst,
                                 const uint8_t *src, int64_t bytes) {
  // The copy has not been guarded yet. One that will fault is not expected.
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(src) - reinterpret_cast<uintptr_t>(core->ub);
  if (bytes > 0 && offset < kUbBytes &&
      bytes <= kUbBytes - static_cast<int64_t>(offset) &&
      reinterpret_cast<uintptr_t>(dst) >= kNullPageBytes)
    getMirrors(core).expect(dst, src, bytes);
}

int64_t asc_abi::asc_rt_complete_copy(Core *core, Site) {
  return getMirrors(core).complete() ? 1 : 0;
}
