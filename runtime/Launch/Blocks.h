//===- Blocks.h - Running a launch on the CPU's threads -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_BLOCKS_H
#define ASC_RUNTIME_LAUNCH_BLOCKS_H

#include "Core/Fault.h"
#include "Core/LaunchPlan.h"

#include <optional>

namespace asc_runtime {

struct LaunchRequest;

/// Runs all tasks, and returns the fault of the lowest one that has any.
/// All tasks below that one have finished; those above it may not have run.
/// With `takesTurns`, all share one thread.
std::optional<BlockFault> runBlocks(const LaunchPlan &plan,
                                    const LaunchRequest &request,
                                    bool takesTurns);

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_BLOCKS_H
