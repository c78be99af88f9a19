//===- Blocks.h - Spreads the blocks of a launch over threads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_BLOCKS_H
#define ASC_RUNTIME_HOST_BLOCKS_H

#include "asc/abi.h"

#include <cstdint>
#include <optional>
#include <string>

namespace asc_runtime {

struct BlockFault {
  int64_t block;
  std::string message;
};

/// Runs `blocks` blocks, and returns the fault of the lowest one that has any.
/// All blocks below that one have finished; those above it may not have run.
std::optional<BlockFault> runBlocks(asc_abi::Entry entry, int64_t blocks,
                                    const void *packedArguments);

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_BLOCKS_H
