//===- SourceOps.td - Pieces of emitted source ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the way to the Ascend target, every builtin becomes one of these. Scalar code
// and control flow stay as they are, so they still fold.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_SOURCEOPS_TD
#define ASC_DIALECT_IR_SOURCEOPS_TD

include "dialect/IR/Base.td"

def Asc_StatementOp : Op<Asc_Dialect, "statement"> {
  let summary = "Lines of Ascend C";
  let description = [{
    In `text`, each `{}` stands for the next input, and `{g}` for the next as a
    pointer into global memory. `{r}` is the result, which the text declares
    with the type `{t}`. A result of type `none` is an object, called after
    `name`.
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs,
                       OptionalAttr<StrAttr>:$name);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    $text `(` $inputs `)` attr-dict `:` functional-type($inputs, results)
  }];
}

def Asc_ExpressionOp : Op<Asc_Dialect, "expression", [Pure]> {
  let summary = "A call in Ascend C that has no effect";
  let description = [{
    `text` is as for `asc.statement`. An integer result has the unsigned type of
    its width, unless it `is_signed`.
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs,
                       UnitAttr:$is_signed);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $text `(` $inputs `)` attr-dict `:` functional-type($inputs, results)
  }];
}

#endif // ASC_DIALECT_IR_SOURCEOPS_TD
