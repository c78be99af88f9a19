//===- ValueOps.td - Views and extents ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tensors and extents are built from scalars next to their uses. They never
// pass through control flow or memory, so a pass can always see their parts.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_VALUEOPS_TD
#define ASC_DIALECT_IR_VALUEOPS_TD

include "dialect/IR/Base.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

def Asc_LocalOp : Asc_Op<"local", [Pure]> {
  let summary = "View `bytes` bytes at `offset` in a local memory";
  let description = [{
    `allocation` is positive for a buffer of the `TPipe`, negative for an
    automatic tensor, and 0 for an address that the user wrote.
  }];
  let arguments = (ins I64:$offset, I64:$bytes, I64:$allocation);
  let results = (outs Asc_Local:$result);
  let resultFormat = "`:` qualified(type($result))";
}

def Asc_GlobalOp : Asc_Op<"global", [Pure]> {
  let summary = "View `size` elements, or if 0 any number, of global memory";
  let arguments = (ins LLVM_PointerInAddressSpace<0>:$data, I64:$size);
  let results = (outs Asc_Global:$result);
  let resultFormat = "`:` qualified(type($result))";
}

def Asc_CmpMaskOp : Asc_Op<"cmp_mask", [Pure]> {
  let summary = "View CMPMASK as a bit per lane, the same in every repeat";
  let results = (outs Asc_CmpMask:$result);
}

def Asc_CountOp : Asc_Op<"count", [Pure]> {
  let summary = "The first `count` elements of each operand";
  let arguments = (ins I64:$count);
  let results = (outs Asc_Extent:$result);
}

def Asc_RepeatsOp : Asc_Op<"repeats", [Pure]> {
  let summary = "Repeats of 256 bytes under a mask and strides";
  let description = [{
    In normal mode there are `times` repeats, and bit `l` of the mask enables
    lane `l` in each. In counter mode the low 32 bits of `mask_low` count the
    lanes of all repeats together. `strides` has a block and a repeat stride for
    each operand that has an element per lane.
  }];
  let arguments = (ins I64:$times, I64:$mask_low, I64:$mask_high, I1:$counter,
                       Variadic<I64>:$strides);
  let results = (outs Asc_Extent:$result);
  let assemblyFormat = [{
    $times `mask` `[` $mask_low `,` $mask_high `]` `counter` $counter
    `strides` `[` $strides `]` attr-dict
  }];
}

#endif // ASC_DIALECT_IR_VALUEOPS_TD
