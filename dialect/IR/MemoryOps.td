//===- MemoryOps.td - Who owns local memory -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_MEMORYOPS_TD
#define ASC_DIALECT_IR_MEMORYOPS_TD

include "dialect/IR/Base.td"

defvar Asc_BufferBytes = Asc_Int<0, 0xffffffffff>;

def Asc_ReserveOp : Asc_Op<"reserve", [Asc_ChangesCore]> {
  let summary = "Begin the life of the automatic tensor `id`";
  let description = "The result is its offset in UB, once memory is planned.";
  let builtin = "LocalTensorAuto";
  let arguments = (ins I64Attr:$id, I64Attr:$bytes, StrAttr:$name);
  let results = (outs I64:$offset);
  let hasVerifier = 1;
}

def Asc_ReleaseOp : Asc_Op<"release", [Asc_ChangesCore]> {
  let summary = "End the life of the automatic tensor `id`";
  let arguments = (ins I64:$id);
}

def Asc_AutomaticBytesOp : Asc_Op<"automatic_bytes", [Pure]> {
  let summary = "The bytes that automatic tensors take at the bottom of UB";
  let results = (outs I64:$result);
}

def Asc_PlaceTensorOp
    : Asc_Op<"place_tensor", [Asc_ChangesCore, Asc_HasConstantRules]> {
  let summary = "Declare a tensor at an address that the user chose";
  let builtin = "LocalTensor";
  let arguments = (ins I64:$byte_offset, I64:$bytes, Asc_Position:$position);
  let hasVerifier = 1;
}

class Asc_PipeOp<string mnemonic, string meaning>
    : Asc_Op<mnemonic, [Asc_ChangesCore, Asc_RuntimeCall]> {
  let summary = meaning;
}

/// An op that yields a buffer.
class Asc_BufferOp<string mnemonic, string meaning>
    : Asc_PipeOp<mnemonic, meaning> {
  let results = (outs I64:$offset, I64:$bytes, I64:$allocation);
}

def Asc_InitPipeOp
    : Asc_PipeOp<"init_pipe", "Start a `TPipe` whose buffers begin at `base`"> {
  let arguments = (ins I64:$base);
}
def Asc_ResetPipeOp
    : Asc_PipeOp<"reset_pipe", "Take back all buffers and event ids">;
def Asc_DestroyPipeOp : Asc_PipeOp<"destroy_pipe", "End the `TPipe`">;

def Asc_InitBufferOp : Asc_BufferOp<"init_buffer", "Give a `TBuf` its memory"> {
  let arguments = (ins Asc_BufferBytes:$len, StrAttr:$name,
                       Asc_Position:$position);
  let hasVerifier = 1;
}

def Asc_InitQueueOp
    : Asc_PipeOp<"init_queue", "Give a queue `num` buffers of `len` bytes"> {
  let builtin = "init_buffer";
  let arguments = (ins Asc_Int<1, 64>:$num, Asc_BufferBytes:$len,
                       I64Attr:$depth, StrAttr:$name, Asc_Position:$source,
                       Asc_Position:$target);
  let results = (outs I64:$queue);
  let hasVerifier = 1;
}

let arguments = (ins I64:$queue) in {
  def Asc_AllocTensorOp : Asc_BufferOp<"alloc_tensor", "Take a free buffer">;
  def Asc_DequeOp : Asc_BufferOp<"deque", "Take a queue's oldest buffer">;
  def Asc_FreeAllEventOp
      : Asc_PipeOp<"free_all_event", "Wait for the flags of freed buffers">;
  def Asc_QueueStateOp
      : Asc_PipeOp<"queue_state", "Count the queued and the idle buffers"> {
    let results = (outs I64:$queued, I64:$idle);
  }
}

let arguments = (ins I64:$queue, I64:$allocation) in {
  def Asc_EnqueOp : Asc_PipeOp<"enque", "Put a buffer into its queue">;
  def Asc_FreeTensorOp : Asc_PipeOp<"free_tensor", "Give a buffer back">;
}

#endif // ASC_DIALECT_IR_MEMORYOPS_TD
