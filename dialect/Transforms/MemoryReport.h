//===- MemoryReport.h - Says why local memory does not fit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H
#define ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H

#include "dialect/IR/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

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

} // namespace mlir::asc

#endif // ASC_DIALECT_TRANSFORMS_MEMORYREPORT_H
