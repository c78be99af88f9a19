//===- Atomic.cpp - Copies that update global memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A lock guards each stretch of addresses. So the update itself is a plain loop
// that vectorises, where a compare-and-swap would take one element at a time.
//
//===----------------------------------------------------------------------===//

#include "asc/abi/atomic.h"

#include "asc/abi/ops.h"
#include "asc/types.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>
#include <limits>
#include <mutex>
#include <pthread.h>
#include <type_traits>

using asc_abi::AtomicOp;
using asc_abi::ElementType;

/// No aligned element lies in two stretches.
constexpr uintptr_t kStretchBytes = 1024;

namespace {
struct alignas(64) Lock {
  std::mutex mutex;
};
} // namespace

/// A prime, so that rows whose pitch is a power of two still use all.
static Lock locks[127];

/// A forked child has none of the threads that may hold them.
[[gnu::constructor]] static void resetLocksInChildren() {
  pthread_atfork(nullptr, nullptr, [] {
    for (Lock &lock : locks)
      new (&lock) Lock;
  });
}

static std::mutex &getLock(uintptr_t address) {
  return locks[address / kStretchBytes % std::size(locks)].mutex;
}

/// Holds any `T`, and for an integer also the sum of two. A sum of 16-bit
/// floats that is rounded first to this is still correctly rounded.
template <class T>
using Wide = std::conditional_t<std::is_integral_v<T>, int64_t, float>;

/// Whether `max` would take `next` over `old`, as it does +0 over -0.
template <class Number>
static bool exceeds(Number next, Number old) {
  if constexpr (std::is_integral_v<Number>)
    return next > old;
  else
    return next > old || (next == old && std::signbit(old));
}

template <class T>
static T narrow(Wide<T> sum) {
  return static_cast<T>(sum);
}

/// With integers, since LLVM 22 misrounds ties in sums of 8 on AArch64. A call
/// of `__truncsfbf2` would keep the loop from vectorising.
template <>
asc::bfloat16 narrow(float sum) {
  const auto bits = __builtin_bit_cast(uint32_t, sum);
  const uint32_t rounded = bits + 0x7fff + ((bits >> 16) & 1);
  return __builtin_bit_cast(asc::bfloat16,
                            static_cast<uint16_t>(rounded >> 16));
}

/// The NaN that the device's arithmetic gives.
template <class T>
static T getNaN() {
  using Bits = std::conditional_t<sizeof(T) == 2, int16_t, int32_t>;
  return __builtin_bit_cast(T, std::numeric_limits<Bits>::max());
}

template <AtomicOp Op, class T>
static T combine(T old, T next) {
  const auto lhs = static_cast<Wide<T>>(old);
  const auto rhs = static_cast<Wide<T>>(next);
  if constexpr (!std::is_integral_v<T>)
    if (Op == AtomicOp::Add ? std::isnan(lhs + rhs)
                            : std::isunordered(lhs, rhs))
      return getNaN<T>();
  if constexpr (Op == AtomicOp::Add)
    return narrow<T>(lhs + rhs);
  else if constexpr (Op == AtomicOp::Max)
    return exceeds(rhs, lhs) ? next : old;
  else
    return exceeds(-rhs, -lhs) ? next : old;
}

template <AtomicOp Op, class T>
static void combineAll(uint8_t *dst, const uint8_t *src, size_t bytes) {
  for (size_t at = 0; at < bytes; at += sizeof(T)) {
    T old, next;
    std::memcpy(&old, dst + at, sizeof(T));
    std::memcpy(&next, src + at, sizeof(T));
    const T result = combine<Op>(old, next);
    std::memcpy(dst + at, &result, sizeof(T));
  }
}

/// Returns false, and does nothing, unless `dst` is whole, aligned elements.
template <class T>
static bool update(AtomicOp op, uint8_t *dst, const uint8_t *src,
                   size_t bytes) {
  const auto start = reinterpret_cast<uintptr_t>(dst);
  if (bytes != 0 && (start | bytes) % sizeof(T) != 0)
    return false;
  const auto function = op == AtomicOp::Add   ? combineAll<AtomicOp::Add, T>
                        : op == AtomicOp::Max ? combineAll<AtomicOp::Max, T>
                                              : combineAll<AtomicOp::Min, T>;
  for (size_t done = 0; done < bytes;) {
    const uintptr_t address = start + done;
    const size_t length =
        std::min(bytes - done, kStretchBytes - address % kStretchBytes);
    // A stray address must fault before the lock is taken, which it would leave
    // locked. A stretch lies within one page.
    __atomic_fetch_or(reinterpret_cast<volatile uint8_t *>(dst + done), 0,
                      __ATOMIC_RELAXED);
    const std::scoped_lock guard(getLock(address));
    function(dst + done, src + done, length);
    done += length;
  }
  return true;
}

static auto findUpdate(ElementType type) {
  switch (type) {
  case ElementType::Int8:
    return update<int8_t>;
  case ElementType::Int16:
    return update<int16_t>;
  case ElementType::Int32:
    return update<int32_t>;
  case ElementType::Half:
    return update<asc::half>;
  case ElementType::BFloat16:
    return update<asc::bfloat16>;
  default:
    return update<float>;
  }
}

void asc_abi::asc_rt_atomic_update(Core *core, Site site, AtomicOp op,
                                   ElementType type, uint8_t *dst,
                                   const uint8_t *src, int64_t bytes) {
  if (!findUpdate(type)(op, dst, src, bytes))
    asc_rt_fault(core, site,
                 "bad argument: the rows of an atomic copy must be whole, "
                 "aligned elements of the atomic type");
}
