//===- Blocks.h - Spreads the blocks of a launch over threads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_BLOCKS_H
#define ASC_RUNTIME_HOST_BLOCKS_H

#include "Core/Fault.h"
#include "asc/abi.h"

#include <cstdint>
#include <optional>

namespace asc_runtime {

/// Runs `blocks` blocks, and returns the fault of the lowest one that has any.
/// All blocks below that one have finished; those above it may not have run.
/// With `takesTurns`, blocks that wait for each other share one thread.
std::optional<BlockFault> runBlocks(const asc_abi::Image &image, int64_t blocks,
                                    const void *packedArguments,
                                    bool takesTurns);

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_BLOCKS_H
