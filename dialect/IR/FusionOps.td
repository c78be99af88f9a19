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

    The loop stores an op's result in UB only if its entry of `keep` is true.
    With `streaming`, its stores to global memory may bypass the caches. A
    `compact` loop is not unrolled, and never streams.

    The other attributes name the loop's streams, in the order of first use. It
    asks the runtime about those that are `mirrored`, and may write the one that
    is `early` to where an `asc.expect_copy` has said. With `streaming`, it
    prefetches from its last input as many bytes as it reads of `prefetched`.
  }];
  let arguments = (ins I64:$count, I1:$streaming, Variadic<AnyType>:$inputs,
                       DenseBoolArrayAttr:$keep,
                       OptionalAttr<DenseI64ArrayAttr>:$mirrored,
                       OptionalAttr<I64Attr>:$early,
                       OptionalAttr<I64Attr>:$prefetched, UnitAttr:$compact);
  let results = (outs I1:$declined);
  let regions = (region SizedRegion<1>:$ops);
  let assemblyFormat = [{
    $count `streaming` $streaming `keep` $keep `(` $inputs `:` type($inputs) `)`
    $ops attr-dict
  }];
  let hasVerifier = 1;
}

def Asc_ExpectCopyOp
    : Asc_Op<"expect_copy", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "Let loops write `dst` in place of `src`, which is copied next";
  let description = [{
    Until `asc.complete_copy`, no other op may touch global memory. With 0
    `bytes` this does nothing.
  }];
  let arguments = (ins Asc_Typed<Asc_Global>:$dst, Asc_Typed<Asc_Local>:$src,
                       I64:$bytes);
}

def Asc_CompleteCopyOp
    : Asc_Op<"complete_copy", [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = "1 if loops have written all of the expected copy, else 0";
  let results = (outs I64:$result);
}

#endif // ASC_DIALECT_IR_FUSIONOPS_TD
