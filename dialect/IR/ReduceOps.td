//===- ReduceOps.td - Reductions ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_REDUCEOPS_TD
#define ASC_DIALECT_IR_REDUCEOPS_TD

include "dialect/IR/Base.td"

class Asc_ReduceOp<string mnemonic> : Asc_VectorOp<mnemonic> {
  let typeRules = [Asc_Types<["dst", "src", "shared_tmp_buffer"], Asc_Floats>];
  let repeatBits = 31;
  let repeatStrideBits = 16;
}

def Asc_ReduceSumOp : Asc_ReduceOp<"reduce_sum"> {
  let summary = "Sum all lanes into `dst[0]`";
  let description = [{
    Each repeat is a tree of adjacent pairs that rounds at every node. Over an
    `asc.count` the repeats are then added in order, over an `asc.repeats` as
    another such tree.
  }];
  let arguments = (ins Asc_Write<>:$dst, Asc_Read<>:$src,
                       Asc_Write<>:$shared_tmp_buffer, Asc_Extent:$extent);
}

def Asc_ReduceMaxOp : Asc_ReduceOp<"reduce_max"> {
  let summary = "Find the greatest lane and, if asked, its lowest index";
  let description = "NaN is greater than any number, and +0 than -0.";
  let arguments = (ins Asc_Write<>:$dst, Asc_Read<>:$src,
                       Asc_Write<>:$shared_tmp_buffer, I1:$cal_index,
                       Asc_Extent:$extent);
}

#endif // ASC_DIALECT_IR_REDUCEOPS_TD
