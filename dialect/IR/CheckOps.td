//===- CheckOps.td - What the checker is told -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_CHECKOPS_TD
#define ASC_DIALECT_IR_CHECKOPS_TD

include "dialect/IR/Base.td"

def Asc_UnsetOp : Asc_Op<"unset", [Pure]> {
  let summary = "A byte of `what`, which has not been set";
  let description = [{
    It never folds, so that no pass takes it for whatever value suits it. On the
    CPU it is a fixed pattern, which the checker knows to be garbage.
  }];
  let arguments = (ins StrAttr:$what);
  let results = (outs I8:$result);
}

def Asc_WarnOfLostBitsOp : Asc_Op<"warn_of_lost_bits", [Asc_ChangesCore]> {
  let summary = "Warn that a count or an offset has lost bits, unless `how` is 0";
  let description = "`how` is the address of a text that says where.";
  let arguments = (ins I64:$how);
}

def Asc_NoteSettingOp
    : Asc_Op<"note_setting", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "Tell the checker whether an `asc_abi::Setting` is on";
  let arguments = (ins I64:$setting, I1:$is_on);
  let cTypes = (ins "Setting":$setting);
}

#endif // ASC_DIALECT_IR_CHECKOPS_TD
