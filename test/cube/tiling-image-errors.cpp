// Constant tilings, and the compile errors of tilings and of image loads.

// RUN: %asc_verify %s
// RUN: %asc_verify -DWRONG_MEMORY %s
// RUN: not %asc_cxx -fsyntax-only -DINVALID %s 2>&1 | FileCheck %s

#include <asc_builtins.h>

using namespace asc;
using namespace asc::adv;

using In = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Out = MatmulType<TPosition::GM, CubeFormat::ND, float>;

constexpr MatmulApiStaticTiling plan(MatmulShapeParams shape,
                                     int64_t l1 = TOTAL_L1_SIZE) {
  return get_matmul_api_tiling<In, In, Out, Out>(
      get_mm_config(MatmulConfigMode::CONFIG_MDL, shape), l1);
}

constexpr auto kWhole = plan({512, 1024, 4096, 128, 256, 64});
static_assert(kWhole.cfg.do_multi_data_load && !kWhole.cfg.do_norm);
static_assert(kWhole.single_core_n == 1024 && kWhole.base_k == 64);
static_assert(kWhole.step_k_a == 4 && kWhole.depth_b1 == 8);
static_assert(kWhole.db_l0b == 2 && kWhole.db_l0c == 1);
static_assert(kWhole.used_core_num == -1);
static_assert(plan({512, 1024, 4096, 128, 256, 64}, 60000).depth_a1 == 1);
constexpr auto kBlock = plan({0, 0, 0, 128, 256, 64});
static_assert(kBlock.base_n == 256 && kBlock.m == -1 && kBlock.depth_a1 == -1);
static_assert(plan({}).base_m == -1);

#ifdef INVALID
// CHECK: error: constexpr variable 'kInvalid' must be initialized by a constant
// CHECK: checkTiling({{.*}}"base_n"{{.*}}, 100, {{.*}}must be a multiple of {{.*}}, 16)
constexpr auto kInvalid = plan({0, 0, 0, 128, 100, 64});
#endif

#ifndef WRONG_MEMORY
[[asc::kernel]] void unset() {
  // expected-error@+1 {{needs 'set_aipp_functions' first}}
  load_image_to_local(LocalTensor<half>(TPosition::A1, 0, 64), {});
}

[[asc::kernel]] void onePlane(const uint8_t *image) {
  // expected-error@+1 {{YUV420SP_U8 needs 'src1'}}
  set_aipp_functions(GlobalTensor(image), AippInputFormat::YUV420SP_U8,
                     AippParams<half>{});
}

[[asc::kernel]] void unsignedResult(const uint8_t *image) {
  // expected-error@+1 {{the 910B converts images only to int8_t and half}}
  set_aipp_functions(GlobalTensor(image), AippInputFormat::RGB888_U8,
                     AippParams<uint8_t>{});
}

[[asc::kernel]] void wideBorder(const uint8_t *image) {
  set_aipp_functions(GlobalTensor(image), AippInputFormat::RGB888_U8,
                     AippParams<half>{});
  LocalTensor<half> dst(TPosition::A1, 0, 4096);
  // expected-error@+1 {{left_pad_size}}
  load_image_to_local(dst, {2, 2, 0, 0, 2, 0, 0, 33});
}
#else
[[asc::kernel]] void toUb(const uint8_t *image) {
  set_aipp_functions(GlobalTensor(image), AippInputFormat::RGB888_U8,
                     AippParams<half>{});
  // expected-error@+1 {{takes L1 for 'dst', not UB}}
  load_image_to_local(LocalTensor<half>(TPosition::VECIN, 0, 64), {});
}
#endif
