//===- Call.h - One call of a builtin, as data ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The kernel and the model both read a Call. All of it is known only at run
// time, so one compiled kernel serves every case.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_CALL_H
#define ORACLE_CALL_H

#include <cstdint>

namespace oracle {

inline constexpr int64_t kBlock = 32;
inline constexpr int64_t kUbBytes = 192 * 1024;
/// Where `select` keeps its scalar or address.
inline constexpr int64_t kScratchOffset = 184 * 1024;
inline constexpr int64_t kGlobalBytes = 96 * 1024;

/// How a call says which lanes take part. "AsIs" is `is_set_mask = false`.
enum class Form {
  Count,
  Contiguous,
  Bits,
  ContiguousAsIs,
  BitsAsIs,
  CountAsIs,
};

/// A core's registers.
struct State {
  uint64_t mask[2] = {~uint64_t{0}, ~uint64_t{0}};
  bool counter = false;
  uint64_t cmpMask[2] = {};
};

struct Operand {
  /// In bytes. Global memory follows UB.
  int64_t offset = 0;
  int64_t bytes = kBlock;
  int64_t blockStride = 1;
  int64_t repeatStride = 8;
};

/// The shape of a copy, in the units that the builtin takes.
struct Rows {
  int64_t count = 0;
  int64_t length = 0;
  int64_t srcGap = 0;
  int64_t dstGap = 0;
  int64_t leftPad = 0;
  int64_t rightPad = 0;
};

struct Call {
  State before;
  /// Leaves MASK and the mode as a kernel finds them.
  bool freshMask = false;

  Form form = Form::Count;
  /// The count, or the contiguous mask.
  int64_t count = 0;
  uint64_t bits[2] = {};
  int64_t repeats = 0;

  Operand dst, src0, src1;
  /// A selector or a scratch tensor.
  Operand extra;
  Rows rows;

  /// The bits of a scalar operand.
  uint64_t scalar = 0;
  /// The bits that a setter such as `set_pad_value` gets first, if any.
  uint64_t setting = 0;
  bool hasSetting = false;
  /// The builtin's enum argument.
  int mode = 0;
  /// The builtin's bool argument.
  bool flag = false;
  /// Picks among overloads that `form` does not tell apart.
  int overload = 0;
};

} // namespace oracle

#endif // ORACLE_CALL_H
