//===- language.h - The keywords and built-in names of Ascend C -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's compiler knows these without a header, so asc-clang++ includes
// this one in every .asc and .cce file.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_LANGUAGE_H
#define ASC_ASCENDC_LAYER_LANGUAGE_H

#include "../../asc/types.h"
#include "launch.h"

#include <stddef.h>

/// Tells the plugin where the Ascend C headers are. Their code takes the line
/// of its caller, whereas users' own code in `namespace AscendC` keeps its
/// lines.
struct AscendCLayer;

// NOLINTBEGIN(bugprone-reserved-identifier): the vendor chose these names.
#define __global__                                                             \
  __attribute__((annotate("asc.kernel"), annotate("asc.manual_sync")))
#define __vector__ __attribute__((annotate("asc.vector")))
#define __cube__ __attribute__((annotate("asc.cube")))
#define __mix__(cubes, vectors) ASC_DETAIL_MIX(cubes, vectors)
#define __aicore__
#define __host__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__

#ifndef __NPU_ARCH__
#define __NPU_ARCH__ 2201
#endif
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#endif
// NOLINTEND(bugprone-reserved-identifier)

#define ASC_DETAIL_MIX(cubes, vectors) ASC_DETAIL_MIX_##cubes##_##vectors
#define ASC_DETAIL_MIX_0_1 __vector__
#define ASC_DETAIL_MIX_1_0 __cube__
#define ASC_DETAIL_MIX_1_1 __attribute__((annotate("asc.mix_1_1")))
#define ASC_DETAIL_MIX_1_2 __attribute__((annotate("asc.mix")))

#define GM_ADDR __gm__ uint8_t *
#define ASCEND_IS_AIC (::asc::ascend_is_aic())
#define ASCEND_IS_AIV (::asc::ascend_is_aiv())
#define ASCEND_IS_NOT_AIC ASCEND_IS_AIV
#define ASCEND_IS_NOT_AIV ASCEND_IS_AIC

using asc::half;
using bfloat16_t = asc::bfloat16;

/// In the order of `asc::PipeID`.
enum pipe_t {
  PIPE_S,
  PIPE_V,
  PIPE_M,
  PIPE_MTE1,
  PIPE_MTE2,
  PIPE_MTE3,
  PIPE_ALL,
  PIPE_MTE4,
  PIPE_MTE5,
  PIPE_V2,
  PIPE_FIX,
};

enum event_t : int32_t {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

#endif // ASC_ASCENDC_LAYER_LANGUAGE_H
