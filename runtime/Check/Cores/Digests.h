//===- Digests.h - What a core writes, in a word --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Ascend C kernels often have every core write the same result, or the same
// zeros. Two writes with one digest put the same values into the same bytes, so
// their order does not matter.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_DIGESTS_H
#define ASC_RUNTIME_CHECK_CORES_DIGESTS_H

#include "Check/Op.h"

#include <unordered_map>

namespace asc_runtime {

class Digests {
public:
  void clear();

  /// Returns the digest of what `op` writes to global memory, or 0. `local` is
  /// `asc_abi::Core::ub`.
  uint64_t add(const Op &op, const uint8_t *local);
  /// The digest of all that the block has written at `site`, or 0.
  uint64_t find(Site site) const;

private:
  /// Of all that the block's Matmuls have been given.
  uint64_t products = 0;
  std::unordered_map<Site, uint64_t> bySite;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_DIGESTS_H
