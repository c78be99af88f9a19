//===- Interfaces.td - What passes may ask of an op -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_INTERFACES_TD
#define ASC_DIALECT_IR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def Asc_BuiltinOpInterface : OpInterface<"BuiltinOpInterface"> {
  let description = "The rules that the device sets for an op's arguments.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    StaticInterfaceMethod<"What the op's ODS record says about its arguments.",
      "const ::mlir::asc::BuiltinInfo &", "getInfo">,
    InterfaceMethod<[{
        Reports broken rules that only constant operands show. They are no part
        of the verifier, since folding must not make valid IR invalid.
      }],
      "::llvm::LogicalResult", "verifyConstants", (ins), "",
      "return ::mlir::success();">,
  ];
  let verify = "return ::mlir::asc::verifyBuiltinOp($_op);";
  let verifyWithRegions = 1;
}

def Asc_AccessOpInterface : OpInterface<"AccessOpInterface"> {
  let description = "The pipe that runs an op, and the bytes that it touches.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The pipe that runs the op.", "::mlir::asc::Pipe",
      "getIssuePipe">,
    InterfaceMethod<"Every read and write of memory, in operand order.",
      "::mlir::asc::Accesses", "getAccesses">,
  ];
}

def Asc_VectorOpInterface
    : OpInterface<"VectorOpInterface", [Asc_AccessOpInterface]> {
  let description = "An op that works on the lanes which an extent names.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The result of an `asc.count` or `asc.repeats`.",
      "::mlir::TypedValue<::mlir::asc::ExtentType>", "getExtent">,
    InterfaceMethod<"The operand that takes the result.", "::mlir::OpOperand &",
      "getDstMutable">,
    StaticInterfaceMethod<"How wide the instruction's repeat fields are.",
      "::mlir::asc::FieldWidths", "getFieldWidths">,
  ];
  let verify = "return ::mlir::asc::verifyVectorOp($_op);";
  let verifyWithRegions = 1;
}

def Asc_ReductionOpInterface
    : OpInterface<"ReductionOpInterface", [Asc_VectorOpInterface]> {
  let description = "An op that folds all lanes of its source into one result.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The lanes.", "::mlir::OpOperand &", "getSrcMutable">,
    InterfaceMethod<"Where the device keeps intermediate results.",
      "::mlir::Value", "getSharedTmpBuffer">,
  ];
}

def Asc_RowCopyOpInterface : OpInterface<"RowCopyOpInterface"> {
  let description = "An op that copies rows of bytes as they are.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The tensor that is written.", "::mlir::Value", "getDst">,
    InterfaceMethod<"The tensor that is read.", "::mlir::Value", "getSrc">,
    InterfaceMethod<"The number of rows.", "::mlir::Value", "getBlockCount">,
    InterfaceMethod<"The bytes of a row.", "::mlir::OpOperand &",
      "getRowBytesMutable">,
  ];
}

def Asc_BufferOpInterface : OpInterface<"BufferOpInterface"> {
  let description = "An op that hands out a buffer of the `TPipe` or a pool.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"Where the buffer starts.", "::mlir::Value", "getOffset">,
    InterfaceMethod<"What `asc.local` knows the buffer by.", "::mlir::Value",
      "getAllocation">,
  ];
}

def Asc_QueueOpInterface : OpInterface<"QueueOpInterface"> {
  let description = "An op that uses a queue.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The result of the op that made the queue.",
      "::mlir::Value", "getQueue">,
  ];
}

def Asc_EventOpInterface : OpInterface<"EventOpInterface"> {
  let description = "An op on one kind of flag between two pipes.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"The kind of flag.", "::mlir::asc::Event", "getEvent">,
  ];
}

def Asc_FlagOpInterface : OpInterface<"FlagOpInterface", [Asc_EventOpInterface]> {
  let description = "An op that sets a flag, or waits for it.";
  let cppNamespace = "::mlir::asc";
  let methods = [
    InterfaceMethod<"Which flag of its kind.", "::mlir::Value", "getEventId">,
    InterfaceMethod<"The same, to be changed.", "::mlir::OpOperand &",
      "getEventIdMutable">,
  ];
}

#endif // ASC_DIALECT_IR_INTERFACES_TD
