//===- matmul_request.h - What a Matmul's tiling is searched for ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime library reads a `TilingRequest`, so built objects depend on its
// layout and on the enums' values.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_MATMUL_REQUEST_H
#define ASC_HOST_MATMUL_REQUEST_H

#include "asc/adv/matmul_tiling.h"
#include "asc/host/data_type.h"

namespace asc::host {

using asc::CubeFormat;
using asc::ScheduleType;
using asc::TPosition;

enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };

/// Whether C has one scale, or one for each column.
enum class DequantType : int32_t { SCALAR, TENSOR };

struct MatmulConfigParams {
  /// 0 for the Norm template, 1 for MDL. Our tilings suit both.
  int64_t mm_config_type = 1;
  bool enable_l1_cache_ub = false;
  ScheduleType schedule_type = ScheduleType::INNER_PRODUCT;
  MatrixTraverse traverse = MatrixTraverse::NOSET;
  bool en_vec_nd2nz = false;
};

} // namespace asc::host

namespace asc_abi {

/// A size of -1 is left to the search.
struct TilingRequest {
  struct Matrix {
    asc::TPosition position = asc::TPosition::GM;
    asc::CubeFormat format = asc::CubeFormat::ND;
    asc::host::DataType type = asc::host::DataType::DT_FLOAT;
    bool isTransposed = false;
  };
  struct Sizes {
    int64_t m = -1, n = -1, k = -1;
  };
  /// A fixed value wins over the range.
  struct Choice {
    Sizes fixed, max, min;
  };
  struct Layout {
    int64_t b = 0, s = 0, n = 0, g = 0, d = 0;
  };

  Matrix a, b, c, bias;
  Sizes shape, original;
  int64_t originalKb = -1;
  int64_t cores = 1;
  Choice share, base;
  Sizes shareUnit;
  int64_t l1Bytes = -1, l0cBytes = -1, ubBytes = -1, biasTableBytes = -1;
  Layout aLayout, bLayout, cLayout;
  int64_t batchCount = 0;
  asc::host::MatmulConfigParams config;
  asc::host::MatrixMadType madType = {};
  asc::host::DequantType dequantType = {};
  bool hasBias = false, splitsK = false, isSparse = false;
  bool isNormalBatch = false;
  bool doublesA = true, doublesB = true, doublesC = true;
};

struct TilingResult {
  asc::adv::TCubeTiling tiling;
  /// The shares along M and N.
  int32_t mShares = 0, nShares = 0;
  /// Empty if there is a tiling.
  char error[256] = {};
};

/// Fills `result`, and prints its error if it has one.
extern "C" void asc_rt_search_tiling(const TilingRequest *request,
                                     TilingResult *result) noexcept;

} // namespace asc_abi

#endif // ASC_HOST_MATMUL_REQUEST_H
