//===- Prefetch.h - Which loop fetches the next tile ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_PREFETCH_H
#define ASC_LOWERING_CPU_FUSION_PREFETCH_H

#include "lowering/CPU/Fusion/Chain.h"
#include "lowering/CPU/Fusion/Owners.h"

namespace mlir::asc::cpu {

/// Memory would idle while loops work on a tile that has arrived. So the
/// longest of them prefetches what follows that tile in global memory.
class Prefetches {
public:
  Prefetches(Operation *kernel, const Owners &owners, ArrayRef<Chain> chains);

  struct Prefetch {
    /// The copy that has brought the tile.
    Operation *copy = nullptr;
    /// Where the chain reads it.
    unsigned stream = 0;

    /// The place in the next tile that `stream` starts at in this one.
    Value buildAddress(ImplicitLocOpBuilder &builder, const Chain &chain) const;
  };

  Prefetch find(const Chain &chain) const { return byChain.lookup(&chain); }

private:
  DenseMap<const Chain *, Prefetch> byChain;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_PREFETCH_H
