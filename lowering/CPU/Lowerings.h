//===- Lowerings.h - How each op runs on the CPU --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_LOWERINGS_H
#define ASC_LOWERING_CPU_LOWERINGS_H

#include "lowering/CPU/OpEmitter.h"

namespace mlir::asc::cpu {

/// The lowering of each kind of op. Those with the trait RuntimeCall need none.
class Lowerings {
public:
  struct Lowering {
    /// Null for an op that does nothing on a CPU.
    std::function<void(OpEmitter &)> emit;
    /// Whether the op is a few instructions, and so not worth a call.
    bool inlined = false;
  };

  /// `emit(op, emitter)` builds the body of the function that runs `Ops`.
  template <class... Ops, class Emit>
  void add(Emit emit) {
    (insert<Ops>(emit, /*inlined=*/false), ...);
  }

  template <class... Ops, class Emit>
  void addInlined(Emit emit) {
    (insert<Ops>(emit, /*inlined=*/true), ...);
  }

  template <class... Ops>
  void addNothing() {
    (table.try_emplace(TypeID::get<Ops>()), ...);
  }

  const Lowering *find(Operation *op) const {
    const auto found = table.find(op->getName().getTypeID());
    return found == table.end() ? nullptr : &found->second;
  }

private:
  template <class Op, class Emit>
  void insert(Emit emit, bool inlined) {
    table[TypeID::get<Op>()] = {[emit](OpEmitter &emitter) {
                                  emit(cast<Op>(emitter.getOp()), emitter);
                                },
                                inlined};
  }

  DenseMap<TypeID, Lowering> table;
};

void addCastLowerings(Lowerings &lowerings);
void addCompareLowerings(Lowerings &lowerings);
void addCooperateLowerings(Lowerings &lowerings);
void addCopyLowerings(Lowerings &lowerings);
void addDebugLowerings(Lowerings &lowerings);
void addElementwiseLowerings(Lowerings &lowerings);
void addReductionLowerings(Lowerings &lowerings);
void addReorderLowerings(Lowerings &lowerings);
void addScalarLowerings(Lowerings &lowerings);

/// Calls `asc_rt_<mnemonic>` by the convention of asc/abi.h.
void emitRuntimeCall(OpEmitter &emitter);

/// Puts 64-bit `words` on the stack of the op's function, and says where.
Value storeWords(OpEmitter &emitter, ValueRange words);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_LOWERINGS_H
