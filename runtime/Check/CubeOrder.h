//===- CubeOrder.h - The order that the cube keeps itself -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unit flags order `mmad` and `fixpipe`, and a large `mmad` is not overtaken by
// the next. This part tells the clocks of both, before any race is looked for.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CUBEORDER_H
#define ASC_RUNTIME_CHECK_CUBEORDER_H

#include "Check/Checker.h"
#include "Check/CubeOps.h"

#include <optional>

namespace asc_runtime {

class CubeOrder final : public Part {
public:
  using Part::Part;

  bool beginBlock() override;
  void endBlock() override;
  void onOp(const Op &op) override;

  void clearUnitFlags() { raised.reset(); }

private:
  /// The op that last flipped a unit's flag.
  struct Flip {
    Site site = nullptr;
    /// What is complete when it is.
    Clock clock = {};
  };

  void passUnits(const Op &op, bool flips);
  void reportDeadlock(const Op &op, int64_t unit) const;

  /// The units that belong to `fixpipe`.
  std::bitset<kUnits> raised;
  /// By unit. Empty until the block uses a flag.
  std::vector<Flip> lastFlips;
  /// What is complete before the next op of M starts.
  std::optional<Clock> afterLargeMmad;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CUBEORDER_H
