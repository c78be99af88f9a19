// What the cube's calls refuse, and what they only warn of.
// RUN: %asc_verify %s

#include "kernel_operator.h"

using namespace AscendC;

static_assert(sizeof(int4b_t) == 1 && int4b_t(-3) == -3 && int4b_t(9) == -7);

__global__ __cube__ void sizes() {
  const LocalTensor<half> small(TPosition::B2, 0, 256);
  // expected-warning@+1 {{writes up to byte 1024 of 'dst', which has 512}}
  Fill(small, {1, 2, 0, 0});
  // expected-error@+1 {{writes up to byte 66048 of 'dst', which has 512}}
  Fill(small, {1, 129, 0, 0});
}

__global__ __cube__ void otherChips() {
  const LocalTensor<half> a1(TPosition::A1, 0, 256), a2(TPosition::A2, 0, 256);
  // expected-error@+1 {{the 910B has no 'LoadData' with LoadData2DParamsV2}}
  LoadData(a2, a1, LoadData2DParamsV2());
}
