//===- Shadow.h - Which bits of local memory are garbage ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_SHADOW_H
#define ASC_RUNTIME_CHECK_SHADOW_H

#include "asc/abi.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace asc_runtime {

/// Names where garbage came from, in 7 bits. 0 stands for no garbage.
using Origin = uint8_t;
inline constexpr Origin kClean = 0;
inline constexpr Origin kMaxOrigin = 0x7f;

/// Has a bit for each bit of a memory, which is set if that holds garbage.
/// Nearly all blocks are clean or garbage throughout, and take only a byte of
/// summary. A block has one origin, that of its latest garbage.
class Shadow {
public:
  static constexpr int64_t kBlock = asc_abi::kBlockBytes;

  explicit Shadow(int64_t bytes);

  /// The first byte of `[begin, end)` that has garbage, or `end`.
  int64_t findGarbage(int64_t begin, int64_t end) const;
  /// The origin of that byte, if there is one.
  Origin findOrigin(int64_t begin, int64_t end) const {
    const int64_t at = findGarbage(begin, end);
    return at < end ? getOrigin(at) : kClean;
  }
  Origin getOrigin(int64_t at) const {
    return summary[at / kBlock] & kMaxOrigin;
  }
  /// Whether the block that holds `at` has both garbage and clean bits.
  bool isMixed(int64_t at) const { return summary[at / kBlock] > kMaxOrigin; }

  /// Makes all of `[begin, end)` garbage from `origin`, or clean.
  void fill(int64_t begin, int64_t end, Origin origin) {
    if (((begin | end) & (kBlock - 1)) != 0 || begin >= end)
      return fillUnaligned(begin, end, origin);
    noteChange(end);
    std::memset(&summary[begin / kBlock], origin, (end - begin) / kBlock);
  }
  void fillBlock(int64_t at, Origin origin) {
    noteChange(at + kBlock);
    summary[at / kBlock] = origin;
  }
  /// Makes the blocks of `[begin, end)` that have no garbage yet all garbage.
  /// `origin` must be the least, which lets the loop be vectorised.
  void spoilClean(int64_t begin, int64_t end, Origin origin) {
    noteChange(end);
    uint8_t *const first = summary.data() + (begin / kBlock);
    std::transform(first, summary.data() + (end / kBlock), first,
                   [origin](uint8_t old) { return std::max(old, origin); });
  }
  /// As `fill(0, end, origin)`, with the same arguments on each call. It skips
  /// what has not changed since the last.
  void reset(int64_t end, Origin origin) {
    fill(0, std::min(end, (changedEnd + kBlock - 1) & -kBlock), origin);
    changedEnd = 0;
  }
  void copy(int64_t to, Shadow &source, int64_t from, int64_t bytes);

  /// Spells out the bits of the blocks that `[begin, end)` touches, and returns
  /// those of `begin`. To change them, call `summarize` afterwards.
  uint8_t *expand(int64_t begin, int64_t end);
  /// `origin` is that of any garbage that has been added.
  void summarize(int64_t begin, int64_t end, Origin origin);
  /// Where `expand` puts the bits of `at`.
  uint8_t *getBits(int64_t at) { return &bits[at]; }

private:
  static constexpr uint8_t kMixed = kMaxOrigin + 1;

  void fillUnaligned(int64_t begin, int64_t end, Origin origin);
  void noteChange(int64_t end) { changedEnd = std::max(changedEnd, end); }

  /// No block after this byte has changed since `reset`.
  int64_t changedEnd;
  /// For each block its origin, and `kMixed` if `bits` tells more.
  std::vector<uint8_t> summary;
  std::unique_ptr<uint8_t[]> bits;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_SHADOW_H
