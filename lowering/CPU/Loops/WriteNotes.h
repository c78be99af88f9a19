//===- WriteNotes.h - Telling a watch what an op changes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_LOOPS_WRITENOTES_H
#define ASC_LOWERING_CPU_LOOPS_WRITENOTES_H

#include "lowering/CPU/OpEmitter.h"

namespace mlir::asc::cpu {

/// Has the op tell the runtime, while its core is watched, what it is about to
/// change beside local memory. `insertPauses` does that for scalar stores.
void emitWriteNotes(OpEmitter &emitter);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_LOOPS_WRITENOTES_H
