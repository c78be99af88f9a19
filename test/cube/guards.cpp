// The cube core's results and the sync workspaces stay within their buffers.
//
// RUN: %asc_cxx %s -o %t && %t | FileCheck %s

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

[[asc::kernel, asc::cube]] void fixes(float *c) {
  const LocalTensor<float> sums(TPosition::CO1, 0, 256);
  fixpipe(GlobalTensor(c), sums, {16, 16, 16, 16});
  // CHECK: guards.cpp:[[@LINE-1]]:3: out of bounds: 'dst' of 'fixpipe' ends 4 bytes past
}

[[asc::kernel, asc::cube]] void multiplies(const half *a, float *c,
                                           adv::TCubeTiling tiling) {
  using Input = adv::MatmulType<TPosition::GM, CubeFormat::ND, half>;
  adv::Matmul<Input, Input,
              adv::MatmulType<TPosition::GM, CubeFormat::ND, float>>
      mm;
  TPipe pipe;
  adv::register_matmul(pipe, get_sys_workspace(), mm, tiling);
  mm.set_tensor_a(GlobalTensor(a));
  mm.set_tensor_b(GlobalTensor(a));
  mm.iterate_all(GlobalTensor(c));
  // CHECK-NEXT: guards.cpp:[[@LINE-1]]:{{.*}}out of bounds: {{.*}} ends 4 bytes past
  mm.end();
}

/// A core that `used_cores` leaves out still writes its slot.
[[asc::kernel]] void meets(int32_t *slots, int64_t cores) {
  LocalTensorAuto<int32_t> scratch(64);
  sync_all(GlobalTensor(slots), scratch, cores);
  // CHECK-NEXT: guards.cpp:[[@LINE-1]]:3: out of bounds: 'gm_workspace' of 'sync_all' ends 32 bytes past
  // CHECK-NEXT: guards.cpp:[[@LINE-2]]:3: out of bounds: 'gm_workspace' of 'sync_all' ends 4 bytes past
}

int main() {
  DeviceBuffer<float> c(256);
  launch(fixes, 1, c.data());
  std::puts(try_launch(fixes, 1, c.data() + 1)->what());

  adv::TCubeTiling tiling;
  host::MatmulApiTiling search;
  search.set_shape(16, 16, 16);
  search.set_org_shape(16, 16, 16);
  if (search.get_tiling(tiling) != 0)
    return 1;
  const DeviceBuffer<half> a(256);
  launch(multiplies, 1, a.data(), c.data(), tiling);
  std::puts(try_launch(multiplies, 1, a.data(), c.data() + 1, tiling)->what());

  DeviceBuffer<int32_t> slots(16);
  launch(meets, 2, slots.data(), 2);
  std::puts(try_launch(meets, 3, slots.data(), 3)->what());
  std::puts(try_launch(meets, 3, slots.data(), 2)->what());
}
