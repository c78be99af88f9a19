//===- pick_tiling.h - An operator's tiling structs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TEST_ASCENDC_INPUTS_PICK_TILING_H
#define ASC_TEST_ASCENDC_INPUTS_PICK_TILING_H

#include "register/tilingdata_base.h"

namespace optiling {
constexpr int kHidden = 1;

BEGIN_TILING_DATA_DEF(Part)
TILING_DATA_FIELD_DEF(uint8_t, small);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(PartOp, Part)

BEGIN_TILING_DATA_DEF(Whole)
TILING_DATA_FIELD_DEF(uint8_t, index);
TILING_DATA_FIELD_DEF_ARR(int32_t, 4, table);
TILING_DATA_FIELD_DEF_STRUCT(Part, part);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(PickV2, Whole)
REGISTER_TILING_DATA_CLASS(PickV2_100, Part)

struct Filler {
  ge::graphStatus fill(gert::TilingContext *context);
};
} // namespace optiling

#endif // ASC_TEST_ASCENDC_INPUTS_PICK_TILING_H
