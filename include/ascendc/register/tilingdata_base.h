//===- tilingdata_base.h - BEGIN_TILING_DATA_DEF and its kin --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H
#define ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H

#include "../layer/tiling_struct.h"

// The header of a tiling struct often declares the class that fills it too.
// These let it be read; there is no host framework to define them.
namespace gert {
class Shape;
class StorageShape;
class TilingContext;
class TilingParseContext;
} // namespace gert

namespace ge {
using graphStatus = uint32_t;
inline constexpr graphStatus GRAPH_SUCCESS = 0;
inline constexpr graphStatus GRAPH_FAILED = 0xffffffff;
} // namespace ge

#endif // ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H
