//===- Fences.h - The order in which other threads see global memory ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A core's ops run in program order, but LLVM and the host's processor may
// still reorder their loads and stores. Another core would notice, as when it
// sees a flag before the data that the flag announces.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FENCES_H
#define ASC_LOWERING_CPU_FENCES_H

#include "lowering/CPU/OpEmitter.h"

namespace mlir::asc::cpu {

/// Runs `lowering`. If the op copies to or from global memory, that stays in
/// every other order with the accesses around it, which on x86-64 is free.
void emitFenced(OpEmitter &emitter, function_ref<void(OpEmitter &)> lowering);

/// Says that the op has stored past the caches. Only a fence orders such
/// stores, and the next op that writes global memory has it: by then they have
/// drained.
void noteStreamedStores(OpEmitter &emitter);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FENCES_H
