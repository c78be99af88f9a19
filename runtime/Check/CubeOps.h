//===- CubeOps.h - The operands of mmad and fixpipe -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CUBEOPS_H
#define ASC_RUNTIME_CHECK_CUBEOPS_H

#include "Check/Op.h"
#include "Cube/Gemm.h"
#include "asc/abi/memories.h"
#include "asc/abi/mmad.h"

#include <bitset>

namespace asc_runtime {

/// An `asc.mmad` or an `asc.mmad_with_sparse`.
struct MmadOperands {
  /// Its accesses. `fm` has one as a matrix and one as a single row.
  enum : uint8_t { Dst, Matrix, Row, Filter, Bias };

  static bool matches(const Op &op) {
    return op.is("mmad") || op.is("mmad_with_sparse");
  }
  explicit MmadOperands(const Op &op)
      : m(op.getOperand(4)), n(op.getOperand(5)), k(op.getOperand(6)),
        start(static_cast<asc_abi::MmadStart>(op.getOperand(8))),
        usesHf32(op.getOperand(10) != 0), isSparse(!op.is("mmad")),
        type(static_cast<asc_abi::ElementType>(op[Filter].info->elementType)) {}

  int64_t m, n, k;
  asc_abi::MmadStart start;
  bool usesHf32, isSparse;
  asc_abi::ElementType type;
};

/// An `asc.fixpipe`.
struct FixpipeOperands {
  static bool matches(const Op &op) { return op.is("fixpipe"); }
  explicit FixpipeOperands(const Op &op)
      : n(op.getOperand(3)), m(op.getOperand(4)) {}

  int64_t n, m;
};

/// 0 for any other op than those.
inline int64_t getUnitFlag(const Op &op) {
  return MmadOperands::matches(op) || FixpipeOperands::matches(op)
             ? op.getOperand(7)
             : 0;
}

/// L0C has a flag for each unit.
inline constexpr int64_t kUnitBytes = 512;
inline constexpr int64_t kUnits =
    asc_abi::getInfo(asc_abi::Memory::L0C).bytes / kUnitBytes;

/// The units of L0C that such an op touches.
inline std::bitset<kUnits> findUnits(const Op &op) {
  const uint8_t sums = op.pipe == PipeId::M ? 0 : 1;
  std::bitset<kUnits> units;
  for (const Access &access : op)
    if (access.info->operandNumber == sums)
      access.forEachRun([&](int64_t begin, int64_t end) {
        for (int64_t unit = begin / kUnitBytes; unit * kUnitBytes < end; ++unit)
          units.set(unit);
      });
  return units;
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CUBEOPS_H
