//===- MemoryReport.h - Says why local memory does not fit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H
#define ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H

#include "asc/abi/buffers.h"
#include "dialect/IR/MemoryOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::asc {

/// The buffers that one tensor, TBuf or queue has.
struct BufferUse {
  BufferUse(Location location, StringRef name, int64_t count, uint64_t size)
      : location(location), name(name), count(count),
        // The cap keeps sums from overflowing.
        bytes(static_cast<int64_t>(llvm::alignTo(
            std::min(size, uint64_t{1} << 48), asc_abi::kBlockBytes))) {}

  int64_t getTotal() const { return count * bytes; }

  Location location;
  StringRef name;
  int64_t count;
  int64_t bytes;
};

/// Starts the error that `kernel` needs `needed` bytes, with a note on each
/// use.
inline InFlightDiagnostic emitOutOfMemory(func::FuncOp kernel, int64_t needed,
                                          int64_t available,
                                          ArrayRef<BufferUse> uses) {
  auto name = kernel->getAttrOfType<StringAttr>(AscDialect::kKernelAttr);
  InFlightDiagnostic error =
      emitError(kernel.getLoc())
      << "kernel '" << (name ? name.getValue() : kernel.getName()) << "' needs "
      << needed << " bytes of UB; the core has " << available;
  for (const BufferUse &use : uses) {
    Diagnostic &note = error.attachNote(use.location);
    if (use.name.empty())
      note << "this buffer";
    else
      note << "'" << use.name << "'";
    note << " takes " << use.getTotal() << " bytes";
    if (use.count > 1)
      note << " (" << use.count << " buffers of " << use.bytes << ")";
  }
  return error;
}

/// Whether `op` takes memory of UB from the TPipe.
inline bool takesUb(Operation &op) {
  return llvm::TypeSwitch<Operation *, bool>(&op)
      .Case<InitBufferOp, InitPoolOp>([](auto taker) {
        return getMemory(taker.getPosition()) == Memory::UB;
      })
      .Case([](InitQueueOp queue) {
        return getMemory(queue.getSource()) == Memory::UB &&
               getMemory(queue.getTarget()) == Memory::UB;
      })
      .Default(false);
}

/// What `op` takes of UB, if constants show that it takes anything.
inline std::optional<BufferUse> getConstantBuffers(Operation &op) {
  const auto get = [&](StringRef name, int64_t count,
                       Value len) -> std::optional<BufferUse> {
    const int64_t bytes = getConstantIntValue(len).value_or(0);
    if (!takesUb(op) || bytes <= 0 || count <= 0 || count > UINT8_MAX)
      return std::nullopt;
    return BufferUse(op.getLoc(), name, count, bytes);
  };
  if (auto buffer = dyn_cast<InitBufferOp>(op))
    return get(buffer.getName(), 1, buffer.getLen());
  if (auto queue = dyn_cast<InitQueueOp>(op))
    return get(queue.getName(), getConstantIntValue(queue.getNum()).value_or(1),
               queue.getLen());
  if (auto pool = dyn_cast<InitPoolOp>(op);
      pool && getConstantIntValue(pool.getParent()) == asc_abi::kNoPool &&
      getConstantIntValue(pool.getShared()) == asc_abi::kNoPool)
    return get(pool.getName(), 1, pool.getLen());
  return std::nullopt;
}

} // namespace mlir::asc

#endif // ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H
