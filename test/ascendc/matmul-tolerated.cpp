// A transposed half whose type does not say so, and a static tiling that leaves
// no room for the bias that it allows.
// RUN: %asc_checked %s -o %t && %t 2>/dev/null | FileCheck %s

#define ASCENDC_CUBE_ONLY
#include "lib/matmul_intf.h"

#include <asc/host.h>
#include <cstdio>
#include <vector>

using namespace AscendC;

template <class T>
using Gm = MatmulType<TPosition::GM, CubeFormat::ND, T>;

static constexpr MatmulApiStaticTiling kFillsL1 = [] {
  auto tiling = GetMatmulApiTiling<Gm<half>, Gm<half>, Gm<float>, Gm<float>>(
      GetMMConfig<MatmulConfigMode::CONFIG_NORM>(
          MatmulShapeParams{64, 64, 64, 64, 64, 64}));
  tiling.depthA1 = tiling.depthB1 = 32;
  return tiling;
}();

__global__ __cube__ void product(__gm__ half *a, __gm__ half *b,
                                 __gm__ float *c, bool hasBias) {
  TPipe pipe;
  Matmul<Gm<half>, Gm<half>, Gm<float>, Gm<float>, kFillsL1> matmul;
  REGIST_MATMUL_OBJ(&pipe, nullptr, matmul, (TCubeTiling *)nullptr);
  GlobalTensor<half> left, right;
  GlobalTensor<float> result;
  left.SetGlobalBuffer(a);
  right.SetGlobalBuffer(b);
  result.SetGlobalBuffer(c);
  matmul.SetTensorA(left);
  matmul.SetTensorB(right, true);
  if (hasBias)
    matmul.SetBias(result);
  matmul.IterateAll(result);
}

int main() {
  std::vector<half> a(4096, 1), b(4096);
  std::vector<float> c(4096);
  b[64] = 5;
  asc::launch(product, 1, a.data(), b.data(), c.data(), false);
  // CHECK: 0 5
  std::printf("%g %g\n", c[0], c[1]);
  // CHECK: no room in L1 for a bias
  std::puts(
      asc::try_launch(product, 1, a.data(), b.data(), c.data(), true)->what());
}
