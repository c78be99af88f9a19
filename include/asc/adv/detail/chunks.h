//===- chunks.h - Work through a tensor in pieces that fit the scratch ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_CHUNKS_H
#define ASC_ADV_DETAIL_CHUNKS_H

#include "../../cast.h"
#include "../../elementwise.h"
#include "../../scratch.h"

namespace asc::detail {

template <class T>
inline constexpr bool isHalfOrFloat =
    std::is_same_v<T, half> || std::is_same_v<T, float>;

/// A `count` argument. Left out or `{}`, it means all of the source.
class OptionalCount {
public:
  OptionalCount() = default;
  OptionalCount(int64_t count) : count(count), given(true) {}

  template <class T>
  int64_t orSizeOf(const LocalTensor<T> &src) const {
    return given ? count : src.get_size();
  }

private:
  int64_t count = 0;
  bool given = false;
};

/// A `temp_buffer` argument. Left out or `{}`, it means the free part of UB.
class OptionalScratch {
public:
  OptionalScratch() = default;
  OptionalScratch(const LocalTensor<uint8_t> &scratch)
      : scratch(scratch), given(true) {}

  /// For a kernel whose buffers were sized for the vendor's library. A call
  /// then borrows the end of UB if the scratch is too small, and its selects
  /// leave their scratch area alone.
  OptionalScratch leniently() const {
    OptionalScratch result = *this;
    result.lenient = true;
    return result;
  }

  bool isLenient() const { return lenient; }

  LocalTensor<uint8_t> get(int64_t leastBytes = 0) const {
    const LocalTensor<uint8_t> own = given ? scratch : freeScratch();
    return lenient ? orEndOfUb(own, leastBytes) : own;
  }

private:
  LocalTensor<uint8_t> scratch;
  bool given = false;
  bool lenient = false;
};

/// A slot is scratch for 32 bits of each element of a chunk. It holds whole
/// repeats, which `compare` needs.
inline constexpr int64_t kSlotLanes = asc_abi::kRepeatBytes / sizeof(float);
/// Longer chunks would push the slots out of a CPU's first-level cache.
inline constexpr int64_t kMaxChunk = 1024;

constexpr int64_t wholeRepeats(int64_t count) {
  return (count + kSlotLanes - 1) & -kSlotLanes;
}

/// `count` elements from `first` on, and the slots to work on them.
struct Chunk {
  int64_t first;
  int64_t count;
  LocalTensor<uint8_t> scratch;
  int64_t slotBytes;

  template <class T>
  LocalTensor<T> slot(int64_t index) const {
    return scratch[index * slotBytes].template reinterpret_as<T>();
  }
};

/// Calls `body` with each `Chunk` of `count` elements. All but the last are
/// multiples of `Unit`.
template <int64_t Slots, int64_t Unit = kSlotLanes, class Body>
void forEachChunk(int64_t count, const OptionalScratch &temp, Body body) {
  const LibraryCall call;
  if constexpr (Slots == 0) {
    body(Chunk{0, count, {}, 0});
  } else {
    require(count >= 0, "'count' must not be negative");
    // As after any count form, even if there is no chunk.
    reset_mask();
    set_mask_norm();
    constexpr int64_t least = Slots * bytesOf<float>(Unit);
    const LocalTensor<uint8_t> scratch = privately(temp.get(least));
    const int64_t units = scratch.get_length() / least;
    requireEverywhere(units > 0,
                      "too little scratch in 'temp_buffer', or without one "
                      "in free UB; 4096 bytes are enough for any function");
    static_assert(Slots * asc_abi::kRepeatBytes <= 4096);
    const int64_t fit = units * Unit;
    const int64_t lanes = fit < kMaxChunk ? fit : kMaxChunk;
    // The top, since tensors placed by address count as free UB too.
    const int64_t spare = scratch.get_length() - Slots * bytesOf<float>(lanes);
    const LocalTensor<uint8_t> slots = scratch[spare & -asc_abi::kBlockBytes];
    for (int64_t first = 0; first < count; first += lanes)
      body(Chunk{first, count - first < lanes ? count - first : lanes, slots,
                 bytesOf<float>(lanes)});
  }
}

/// A chunk's part of `tensor` as `To`: itself, or a conversion in `slot`.
template <class To, class From>
LocalTensor<To> readAs(const LocalTensor<From> &tensor, const Chunk &chunk,
                       [[maybe_unused]] int64_t slot) {
  if constexpr (std::is_same_v<To, From>) {
    return tensor[chunk.first];
  } else {
    asc::cast(chunk.slot<To>(slot), tensor[chunk.first], RoundMode::CAST_NONE,
              chunk.count);
    return chunk.slot<To>(slot);
  }
}

/// Lets `lastOp` write a chunk's floats: into `dst`, or by way of `slot`.
template <class T, class LastOp>
void finishInFloat(const LocalTensor<T> &dst, const Chunk &chunk,
                   [[maybe_unused]] int64_t slot, LastOp lastOp) {
  if constexpr (std::is_same_v<T, float>) {
    lastOp(dst[chunk.first]);
  } else {
    lastOp(chunk.slot<float>(slot));
    asc::cast(dst[chunk.first], chunk.slot<float>(slot), RoundMode::CAST_NONE,
              chunk.count);
  }
}

} // namespace asc::detail

#endif // ASC_ADV_DETAIL_CHUNKS_H
