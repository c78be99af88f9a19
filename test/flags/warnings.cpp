// No header has a warning, with the plugin or without it.
//
// DEFINE: %{paths} = -I%checkout/include -I%checkout/include/ascendc
// DEFINE: %{check} = -Wall -Wextra -Wpedantic -Werror -fsyntax-only %s %{paths}
// RUN: %asc_cxx -std=c++17 %{check}
// RUN: %asc_cxx -std=c++23 %{check}
// RUN: %clangxx -std=c++17 %{check}
// RUN: %gxx -std=c++17 %{check}
// RUN: %gxx -std=c++23 %{check}

#include <acl/acl.h>
#include <acl/acl_rt_compile.h>
#include <asc_builtins.h>
#include <ascendc/host_api/tiling/template_argument.h>
#include <cpu_debug_launch.h>
#include <kernel_operator.h>
#include <lib/matmul_intf.h>
#include <register/tilingdata_base.h>
#include <tikicpulib.h>
#include <tiling/tiling_api.h>

ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_BOOL_DECL(IS_FAST, 0, 1));

__global__ __aicore__ void declared(GM_ADDR data,
                                    __kfc_workspace__ GM_ADDR rest);

[[asc::kernel, asc::vector]] void assertions(int value) {
  assert(value != 0);
  ASC_ASSERT(value != 1);
  ASC_ASSERT(value != 2, "it is %d", value);
}
