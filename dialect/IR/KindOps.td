//===- KindOps.td - The kind of core that runs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_KINDOPS_TD
#define ASC_DIALECT_IR_KINDOPS_TD

include "dialect/IR/Base.td"

/// A question that `asc-split-cores` answers with a constant.
class Asc_KindOp<string mnemonic, string meaning, Type type>
    : Asc_Op<mnemonic, [Pure]> {
  let summary = meaning;
  let results = (outs type:$result);
}

def Asc_AscendIsAicOp
    : Asc_KindOp<"ascend_is_aic", "Whether this is a cube core", I1>;

def Asc_IsCubeOnlyOp
    : Asc_KindOp<"is_cube_only", "Whether the kernel has no vector cores", I1>;

def Asc_GetSubBlockNumOp
    : Asc_KindOp<"get_sub_block_num", "A block's cores of this kind", I64>;

def Asc_GetSubBlockIdxOp : Asc_Op<"get_sub_block_idx", [Pure]> {
  let summary = "The index of this core among its block's cores of this kind";
  let results = (outs I64:$result);
}

def Asc_EndCoreOp : Asc_Op<"end_core", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "Return from the kernel";
  let description = [{
    It is no terminator, so that it leaves the control flow structured.
  }];
  let returns = false;
  let ascendCall = "return;";
}

#endif // ASC_DIALECT_IR_KINDOPS_TD
