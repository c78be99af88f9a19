//===- FusionOps.td - Several ops as one loop -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_FUSIONOPS_TD
#define ASC_DIALECT_IR_FUSIONOPS_TD

include "dialect/IR/Base.td"

def Asc_FusedOp : Asc_Op<"fused", [Asc_ChangesCore, NoTerminator, SingleBlock]> {
  let summary = "Try to run copies, elementwise ops and a reduction as one loop";
  let description = [{
    The ops of the body all work on `count` elements, and `inputs` are their
    tensors and scalars. If one loop gives the same bytes as the ops in turn, and
    none of them would fault, that loop runs. Otherwise nothing happens, and the
    result is true.

    The loop stores an op's result in UB only if its entry of `keep` is true, or
    if `overruns` and its entry of `keep_on_overrun` both are. With `streaming`,
    its stores to global memory may bypass the caches once the launch has written
    much. A `compact` loop is not unrolled, and never streams.

    `prefetched` names one of the loop's streams, in the order of first use. In
    such a large launch, the loop prefetches from its last input as many bytes as
    it reads of that stream.
  }];
  let arguments = (ins I64:$count, I1:$overruns, Variadic<AnyType>:$inputs,
                       DenseBoolArrayAttr:$keep,
                       DenseBoolArrayAttr:$keep_on_overrun,
                       OptionalAttr<I64Attr>:$prefetched, UnitAttr:$streaming,
                       UnitAttr:$compact);
  let results = (outs I1:$declined);
  let regions = (region SizedRegion<1>:$ops);
  let assemblyFormat = [{
    $count `keep` $keep `if` $overruns $keep_on_overrun
    `(` $inputs `:` type($inputs) `)` $ops attr-dict
  }];
  let hasVerifier = 1;
}

#endif // ASC_DIALECT_IR_FUSIONOPS_TD
