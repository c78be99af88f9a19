//===- op_record.h - What an op's record tells the runtime ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_OP_RECORD_H
#define ASC_ABI_OP_RECORD_H

#include <stdint.h>

namespace asc_abi {

/// How garbage gets from what an op reads to what it writes,
/// which is its first access. Whatever the rule, garbage that an op takes from
/// local to global memory is reported.
enum class GarbageRule : uint8_t {
  /// All that it writes is clean.
  Clean,
  /// A lane is garbage if any bit of that lane of a source is.
  Lanes,
  /// As `Lanes`, but the sources are scratch afterwards.
  LanesSpoilingSources,
  /// As `Lanes`, but integers times a scalar 0 are clean.
  LanesTimesScalar,
  /// Each bit follows from the same bit of the sources.
  BitCopy,
  BitAnd,
  BitOr,
  /// A lane follows from its bit of the second access, and the source chosen.
  Select,
  /// Each lane becomes a byte of half a block, as in `asc.cast_deq`.
  Quantize,
  /// One result follows from all enabled lanes, or from those of a repeat, a
  /// block or a pair.
  ReduceAll,
  ReduceRepeats,
  ReduceBlocks,
  ReducePairs,
  /// The rows of the second access are copied to those of the first.
  CopyRows,
  /// As `asc.data_copy_pad_in`.
  PadRows,
  /// It writes its scalar operand, or reads its scalar result.
  Store,
  Load,
  /// It only moves bits, so it can move their shadows too.
  Replay,
  /// As `Replay`, but the third access says where from: it has offsets, or a
  /// bit for each candidate.
  Gather,
  GatherByBits,
  /// As `asc.sort32`, `asc.sort` and `asc.mrg_sort`.
  SortGroups,
  SortAll,
  Merge,
  /// As `asc.mmad` and `asc.fixpipe`.
  Multiply,
  ConvertSums,
};

/// What decides how long an op takes on the chip.
enum class CostClass : uint8_t {
  /// The bytes of its largest operand, at the rate of its pipe.
  Bytes,
  /// The elements of that operand, at a rate of its own.
  Elements,
  /// The same with the records that a sort writes.
  Records,
  /// The fractals of the product, or the elements that leave L0C.
  Mmad,
  Fixpipe,
  /// A Matmul's product includes the loads of its operands.
  MatmulProduct,
  MatmulOperand,
  /// It only speaks to the checker.
  Free,
};

struct OpRecord {
  /// What users call the op.
  const char *builtin;
  GarbageRule garbage = GarbageRule::Clean;
  bool isMatmul = false;
  CostClass cost = CostClass::Bytes;
  /// Elements per cycle, if they have fewer than 32 bits and if not; or 0.
  double narrowRate = 0, wideRate = 0;
};

} // namespace asc_abi

#endif // ASC_ABI_OP_RECORD_H
