//===- TilingRequest.h - A checked request for a Matmul's tiling ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TILING_TILINGREQUEST_H
#define ASC_RUNTIME_TILING_TILINGREQUEST_H

#include "asc/adv/detail/tiling_rules.h"
#include "asc/host/matmul_request.h"

#include <array>

namespace asc_runtime {

/// What is asked for along M, N or K.
struct TilingAxis {
  /// The values from `min` to `max`. A fixed value is both.
  struct Range {
    int64_t min, max;
    bool isFixed;
  };

  const char *name;
  int64_t size;
  Range share, base;
  /// What a share must be a multiple of, unless it is the whole axis.
  int64_t shareUnit;
  /// What a base size that the search picks is a multiple of.
  int64_t baseUnit;
};

/// A request whose values are each in range, with its defaults filled in.
struct TilingGoal {
  std::array<TilingAxis, 3> axes;
  asc::detail::TilingContext context;
  /// The fields that the search does not choose.
  asc::adv::TCubeTiling given;
  /// The most elements in a tile of C, and the most columns.
  int64_t maxTile, maxColumns;
};

/// Throws the first thing that is wrong with `request`.
TilingGoal readTilingRequest(const asc_abi::TilingRequest &request);

} // namespace asc_runtime

#endif // ASC_RUNTIME_TILING_TILINGREQUEST_H
