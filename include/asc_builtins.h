//===- asc_builtins.h - Write and launch Ascend kernels -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BUILTINS_H
#define ASC_BUILTINS_H

// First, so that -save-temps too keeps the user's macros out of the rest.
#include "asc/detail/attributes.h"

// IWYU pragma: begin_exports
#include "asc/adv/math.h"
#include "asc/adv/matmul.h"
#include "asc/adv/matmul_tiling.h"
#include "asc/adv/quant.h"
#include "asc/adv/rmsnorm.h"
#include "asc/adv/softmax.h"
#include "asc/adv/sort.h"
#include "asc/adv/static_tiling.h"
#include "asc/atomic.h"
#include "asc/bilinear.h"
#include "asc/cast.h"
#include "asc/compare_select.h"
#include "asc/cooperate.h"
#include "asc/core.h"
#include "asc/core_state.h"
#include "asc/cube/fixpipe.h"
#include "asc/cube/image.h"
#include "asc/cube/load_data.h"
#include "asc/cube/load_data_3d.h"
#include "asc/cube/mmad.h"
#include "asc/data_copy.h"
#include "asc/data_copy_layout.h"
#include "asc/debug.h"
#include "asc/elementwise.h"
#include "asc/gather.h"
#include "asc/host.h"
#include "asc/list_tensor.h"
#include "asc/mask.h"
#include "asc/pipe.h"
#include "asc/print.h"
#include "asc/reduce.h"
#include "asc/scalar.h"
#include "asc/scratch.h"
#include "asc/shape.h"
#include "asc/sort.h"
#include "asc/sync.h"
#include "asc/tensor.h"
#include "asc/transpose.h"
#include "asc/types.h"
#include "asc/vector_copy.h"
// IWYU pragma: end_exports

#endif // ASC_BUILTINS_H
