//===- CoreOps.td - The scalar unit ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_COREOPS_TD
#define ASC_DIALECT_IR_COREOPS_TD

include "dialect/IR/Base.td"

def Asc_GetBlockIdxOp : Asc_Op<"get_block_idx", [Pure]> {
  let summary = "The index of this block";
  let results = (outs I64:$result);
}

def Asc_GetBlockNumOp : Asc_Op<"get_block_num", [Pure]> {
  let summary = "The number of blocks";
  let results = (outs I64:$result);
}

def Asc_PipeTopOp : Asc_Op<"pipe_top", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "Where the `TPipe`'s buffers end in UB, or 0 without one";
  let builtin = "pop_stack_buffer";
  let results = (outs I64:$result);
}

def Asc_GetValueOp : Asc_AccessOp<"get_value", "S"> {
  let summary = "Read one element";
  let arguments = (ins Asc_Read<Asc_Tensor>:$tensor, I64:$index);
  let results = (outs Asc_Number:$result);
  let resultFormat = "`->` type($result)";
  let typeRules = [Asc_Types<["tensor"], Asc_WholeBytes>];
  let hasVerifier = 1;
}

def Asc_SetValueOp : Asc_AccessOp<"set_value", "S"> {
  let summary = "Write one element";
  let arguments = (ins Asc_Write<Asc_Tensor>:$tensor, I64:$index,
                       Asc_Scalar:$value);
  let typeRules = [Asc_Types<["tensor"], Asc_WholeBytes>];
  let hasVerifier = 1;
}

def Asc_RequireOp
    : Asc_Op<"require", [Asc_ChangesCore, Asc_HasConstantRules]> {
  let summary = "Fault with a bad argument unless `condition` holds";
  let description = "A condition that is constant and false is a compile error.";
  let arguments = (ins I1:$condition, StrAttr:$message);
  let hasCanonicalizeMethod = 1;
}

def Asc_FaultOp : Asc_Op<"fault", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "End the launch with an error";
  let description = [{
    Nothing after it runs. It is no terminator, so that it leaves the control
    flow structured.
  }];
  let arguments = (ins StrAttr:$message);
}

#endif // ASC_DIALECT_IR_COREOPS_TD
