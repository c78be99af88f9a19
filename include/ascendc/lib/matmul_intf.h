//===- matmul_intf.h - Matmul and its registration ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// kernel_operator.h leaves this out, as a kernel defines ASCENDC_CUBE_ONLY
// between the two.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LIB_MATMUL_INTF_H
#define ASC_ASCENDC_LIB_MATMUL_INTF_H

// IWYU pragma: begin_exports
#include "../kernel_operator.h"
#include "../kernel_tiling/kernel_tiling.h"
#include "../layer/adv/matmul.h"
// IWYU pragma: end_exports

namespace AscendC {

/// The vendor's generated entry calls this, to prepare the messages between a
/// block's cores. Here they need no memory, which leaves the registers.
ASC_BUILTIN void clearWorkspace([[maybe_unused]] uint8_t *workspace) {
  InitSocState();
}

#ifdef ASCENDC_CUBE_ONLY
template <ASC_MATMUL_PARAMETERS>
using Matmul = MatmulImpl<A, B, C, Bias, Config, Callbacks, Policy>;

/// Vector cores leave the calling function here.
#define REGIST_CUBE_OBJ(...)                                                   \
  do {                                                                         \
    if ASCEND_IS_AIV                                                           \
      return;                                                                  \
    ::AscendC::detail::registerMatmuls(__VA_ARGS__);                           \
  } while (false)
#else
template <ASC_MATMUL_PARAMETERS>
using Matmul = MatmulClient<A, B, C, Bias, Config, Callbacks, Policy>;

#define REGIST_CUBE_OBJ(...) ::AscendC::detail::registerMatmuls(__VA_ARGS__)
#endif

#define REGIST_MATMUL_OBJ REGIST_CUBE_OBJ
#define REGIST_MATMUL_OBJ_STATIC REGIST_CUBE_OBJ

} // namespace AscendC

#endif // ASC_ASCENDC_LIB_MATMUL_INTF_H
