//===- Blocks.h - Spreads the blocks of a launch over threads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_BLOCKS_H
#define ASC_RUNTIME_HOST_BLOCKS_H

#include "Core/Fault.h"
#include "Core/Roster.h"

#include <cstdint>
#include <optional>

namespace asc_runtime {

/// Runs all tasks, and returns the fault of the lowest one that has any.
/// All tasks below that one have finished; those above it may not have run.
/// With `takesTurns`, cores that wait for each other share one thread.
std::optional<BlockFault>
runBlocks(const Roster &roster, const void *packedArguments, bool takesTurns);

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_BLOCKS_H
