//===- VendorMatmulOps.td - The calls of the vendor's Matmul --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each call of `adv::Matmul` issues the ops of MatmulOps.td, which model it for
// the CPU, and then one of these. Sync is planned on the model, and each target
// then drops what is the other's.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_VENDORMATMULOPS_TD
#define ASC_DIALECT_IR_VENDORMATMULOPS_TD

include "dialect/IR/Base.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

def Asc_VendorMatmulOpInterface : OpInterface<"VendorMatmulOpInterface"> {
  let description = "An op about one object of the vendor's Matmul class.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The number that tells the kernel's Matmuls apart.",
      "::mlir::TypedValue<::mlir::IntegerType>", "getMatmul">,
  ];
}

class Asc_VendorMatmulOp<string mnemonic, dag rest>
    : Asc_Op<"vendor_matmul_" # mnemonic,
             [Asc_ChangesCore, Asc_VendorMatmulOpInterface]> {
  let builtin = "Matmul";
  let arguments = !con((ins I64:$matmul), rest);
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

def Asc_VendorMatmulDeclareOp
    : Asc_VendorMatmulOp<"declare", (ins I64Attr:$policy)> {
  let summary = "Declare a Matmul of the vendor's, with an `asc::MatmulPolicy`";
}

def Asc_VendorMatmulTypeOp : Asc_VendorMatmulOp<"type",
    (ins I64Attr:$place, I64Attr:$format, I64Attr:$element,
         Asc_Switch:$is_trans, I64Attr:$layout, Asc_Switch:$ib_share)> {
  let summary = "The `adv::MatmulType` of the next of A, B, C and the bias";
}

def Asc_VendorMatmulConfigOp
    : Asc_VendorMatmulOp<"config", (ins StrAttr:$setting, I64Attr:$value)> {
  let summary = "A field of a Matmul's config that differs from `CFG_NORM`";
}

def Asc_VendorMatmulRefuseOp
    : Asc_VendorMatmulOp<"refuse", (ins StrAttr:$what)> {
  let summary = "Make it an error to emit the kernel, as the device lacks `what`";
}

def Asc_VendorRegisterMatmulsOp
    : Asc_Op<"vendor_register_matmuls", [Asc_ChangesCore]> {
  let summary = "The vendor's `REGIST_MATMUL_OBJ`, for all declared Matmuls";
}

def Asc_VendorMatmulInitOp : Asc_VendorMatmulOp<"init",
    (ins LLVM_PointerInAddressSpace<0>:$tiling)> {
  let summary = "The vendor's `Matmul::Init`";
}

//===----------------------------------------------------------------------===//
// Member functions
//===----------------------------------------------------------------------===//

/// `call` is the pattern of `ascendCall`, less the object.
class Asc_VendorMatmulCallOp<string mnemonic, string call, dag rest = (ins)>
    : Asc_VendorMatmulOp<mnemonic, rest> {
  let summary = "The vendor's `Matmul::" # Asc_Callee<call>.name # "`";
  let ascendCall = "{}." # call # ";";
  let memoryRules = !foreach(i, !filter(j, !range(!size(rest)),
                                        !eq(!getdagname(rest, j), "tensor")),
      Asc_Memories<["tensor"], ["GM", "UB", "L1", "L0C"]>);
}

defvar Asc_OfTensor = (ins Asc_Typed<Asc_Tensor>:$tensor);

def Asc_VendorMatmulEndOp : Asc_VendorMatmulCallOp<"end", "End()">;

def Asc_VendorMatmulSetAOp : Asc_VendorMatmulCallOp<"set_a",
    "SetTensorA($tensor, $transpose)", !con(Asc_OfTensor, (ins I1:$transpose))>;

def Asc_VendorMatmulSetScalarAOp : Asc_VendorMatmulCallOp<"set_scalar_a",
    "SetTensorA($scalar)", (ins Asc_Scalar:$scalar)>;

def Asc_VendorMatmulSetBOp : Asc_VendorMatmulCallOp<"set_b",
    "SetTensorB($tensor, $transpose)", !con(Asc_OfTensor, (ins I1:$transpose))>;

def Asc_VendorMatmulSetBiasOp
    : Asc_VendorMatmulCallOp<"set_bias", "SetBias($tensor)", Asc_OfTensor>;

def Asc_VendorMatmulDisableBiasOp
    : Asc_VendorMatmulCallOp<"disable_bias", "DisableBias()">;

def Asc_VendorMatmulSetSparseIndexOp : Asc_VendorMatmulCallOp<
    "set_sparse_index", "SetSparseIndex($tensor)", Asc_OfTensor>;

def Asc_VendorMatmulSetShapeOp : Asc_VendorMatmulCallOp<"set_shape",
    "SetSingleShape($m, $n, $k)", (ins I64:$m, I64:$n, I64:$k)>;

def Asc_VendorMatmulSetOrgShapeOp : Asc_VendorMatmulCallOp<"set_org_shape",
    "SetOrgShape($m, $n, $ka, $kb, $kc)",
    (ins I64:$m, I64:$n, I64:$ka, I64:$kb, I64:$kc)>;

def Asc_VendorMatmulSetHf32Op : Asc_VendorMatmulCallOp<"set_hf32",
    "SetHF32($enable, $trans_mode)", (ins I1:$enable, I64:$trans_mode)>;

def Asc_VendorMatmulSetQuantScalarOp : Asc_VendorMatmulCallOp<
    "set_quant_scalar", "SetQuantScalar($word)", (ins I64:$word)>;

def Asc_VendorMatmulSetQuantVectorOp : Asc_VendorMatmulCallOp<
    "set_quant_vector", "SetQuantVector($tensor)", Asc_OfTensor>;

def Asc_VendorMatmulSetWorkspaceOp : Asc_VendorMatmulCallOp<"set_workspace",
    "SetWorkspace(asc_emit::named($tensor))", Asc_OfTensor>;

def Asc_VendorMatmulSetBatchNumOp : Asc_VendorMatmulCallOp<"set_batch_num",
    "SetBatchNum($batch_a, $batch_b)", (ins I64:$batch_a, I64:$batch_b)>;

def Asc_VendorMatmulIterateOp : Asc_VendorMatmulCallOp<"iterate",
    "Iterate<${sync:false|true}>($partial_sum)",
    (ins I1:$partial_sum, Asc_Switch:$sync)>;

def Asc_VendorMatmulIterateIntoOp : Asc_VendorMatmulCallOp<"iterate_into",
    "Iterate<true>($partial_sum, $tensor)",
    !con((ins I1:$partial_sum), Asc_OfTensor)>;

defvar Asc_Writing = (ins I64:$atomic, I1:$sequential);

def Asc_VendorMatmulGetCOp : Asc_VendorMatmulCallOp<"get_c",
    "GetTensorC<${sync:false|true}>($tensor, $atomic, $sequential)",
    !con(Asc_OfTensor, Asc_Writing, (ins Asc_Switch:$sync))>;

def Asc_VendorMatmulGetCTwiceOp : Asc_VendorMatmulCallOp<"get_c_twice",
    "GetTensorC<${sync:false|true}>($global, $tensor, $atomic, $sequential)",
    !con((ins Asc_Typed<Asc_Global>:$global), Asc_OfTensor, Asc_Writing,
         (ins Asc_Switch:$sync))>;

def Asc_VendorMatmulAwaitCOp : Asc_VendorMatmulCallOp<"await_c",
    "GetTensorC<false>($atomic, $sequential)", Asc_Writing>;

def Asc_VendorMatmulIterateAllOp : Asc_VendorMatmulCallOp<"iterate_all",
    "IterateAll<true>($tensor, $atomic, $sequential)",
    !con(Asc_OfTensor, Asc_Writing)>;

def Asc_VendorMatmulIterateAllLocalOp : Asc_VendorMatmulCallOp<
    "iterate_all_local", "IterateAll<true>($tensor, $atomic)",
    !con(Asc_OfTensor, (ins I64:$atomic))>;

def Asc_VendorMatmulRequestAllOp : Asc_VendorMatmulCallOp<"request_all",
    "IterateAll<${sync:false|true}>($tensor, $atomic, $sequential, $reports, "
    "$is_fake)",
    !con(Asc_OfTensor, Asc_Writing,
         (ins I1:$reports, I1:$is_fake, Asc_Switch:$sync))>;

def Asc_VendorMatmulAwaitAllOp
    : Asc_VendorMatmulCallOp<"await_all", "WaitIterateAll()">;

defvar Asc_Batches = (ins I64:$batch_a, I64:$batch_b, I1:$sequential);
defvar Asc_Strides = (ins I64:$stride_a, I64:$stride_b, I64:$stride_c);
/// 0 waits for the batches, 1 does not, and 2 has them reported.
defvar Asc_Waiting = (ins Asc_UpTo<2>:$mode);

def Asc_VendorMatmulIterateBatchOp : Asc_VendorMatmulCallOp<"iterate_batch",
    "IterateBatch($tensor, $partial_sum, $atomic, $sequential, $stride_a, "
    "$stride_b, $stride_c)",
    !con(Asc_OfTensor, (ins I1:$partial_sum), Asc_Writing, Asc_Strides)>;

def Asc_VendorMatmulRequestBatchOp : Asc_VendorMatmulCallOp<"request_batch",
    "IterateBatch<${mode:true|false|false, true}>($tensor, $batch_a, $batch_b, "
    "$sequential, $stride_a, $stride_b, $stride_c, $partial_sum, $atomic)",
    !con(Asc_OfTensor, Asc_Batches, Asc_Strides,
         (ins I1:$partial_sum, I64:$atomic), Asc_Waiting)>;

def Asc_VendorMatmulRequestBatchesOp : Asc_VendorMatmulCallOp<"request_batches",
    "IterateNBatch<${mode:true|false|false, true}>($count, $batch_a, $batch_b, "
    "$sequential, $stride_a, $stride_b, $stride_c)",
    !con((ins I64:$count), Asc_Batches, Asc_Strides, Asc_Waiting)>;

def Asc_VendorMatmulAwaitBatchOp
    : Asc_VendorMatmulCallOp<"await_batch", "WaitIterateBatch()">;

def Asc_VendorMatmulAwaitBatchCOp : Asc_VendorMatmulCallOp<"await_batch_c",
    "GetBatchTensorC<false>($batch_a, $batch_b, $sequential)", Asc_Batches>;

#endif // ASC_DIALECT_IR_VENDORMATMULOPS_TD
