//===- FusionOps.td - Several ops as one loop -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_FUSIONOPS_TD
#define ASC_DIALECT_IR_FUSIONOPS_TD

include "dialect/IR/Base.td"

def Asc_FusedOp : Asc_Op<"fused", [Asc_ChangesCore, NoTerminator, SingleBlock]> {
  let summary = "Try to run copies and elementwise ops as one loop";
  let description = [{
    The ops of the body all work on `count` elements, and `inputs` are their
    tensors and scalars. If one loop gives the same bytes as the ops in turn, and
    none of them would fault, that loop runs. Otherwise nothing happens, and the
    result is true.

    The loop stores an op's result in UB only if its entry of `keep` is true.
    With `streaming`, its stores to global memory may bypass the caches.
  }];
  let arguments = (ins I64:$count, I1:$streaming, Variadic<AnyType>:$inputs,
                       DenseBoolArrayAttr:$keep);
  let results = (outs I1:$declined);
  let regions = (region SizedRegion<1>:$ops);
  let assemblyFormat = [{
    $count `streaming` $streaming `keep` $keep `(` $inputs `:` type($inputs) `)`
    $ops attr-dict
  }];
  let hasVerifier = 1;
}

#endif // ASC_DIALECT_IR_FUSIONOPS_TD
