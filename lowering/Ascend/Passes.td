//===- Passes.td - Lowering to Ascend C -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_PASSES_TD
#define ASC_LOWERING_ASCEND_PASSES_TD

include "mlir/Pass/PassBase.td"

def DropMatmulModelPass
    : Pass<"asc-ascend-drop-matmul-model", "::mlir::func::FuncOp"> {
  let summary = "Erase the ops that only model a Matmul for the CPU";
  let description = [{
    `--asc-lower-to-ascend` takes prepared kernels whose sync is inserted. It
    runs this pass, `asc-ascend-write-calls`, `asc-ascend-drop-unread-variables`
    and `asc-ascend-legalize-scalars`, and folds before and after the last.
  }];
}

def WriteCallsPass : Pass<"asc-ascend-write-calls", "::mlir::func::FuncOp"> {
  let summary = "Turn each builtin into statements of Ascend C";
  let description = [{
    Declares the `TPipe`, the queues and the tensors that the calls name. The
    definitions that must stand before the kernel go into its `asc.globals`.
  }];
  let dependentDialects = ["::mlir::asc::AscDialect", "::mlir::scf::SCFDialect"];
}

def DropUnreadVariablesPass
    : Pass<"asc-ascend-drop-unread-variables", "::mlir::func::FuncOp"> {
  let summary = "Erase the variables that only a model for the CPU has read";
}

def LegalizeScalarsPass
    : Pass<"asc-ascend-legalize-scalars", "::mlir::func::FuncOp"> {
  let summary = "Leave only scalar ops that the device's compiler takes";
  let dependentDialects = ["::mlir::asc::AscDialect", "::mlir::scf::SCFDialect"];
}

#endif // ASC_LOWERING_ASCEND_PASSES_TD
