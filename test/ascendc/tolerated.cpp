// What the vendor's own kernels do against the rules, and the device takes.
// RUN: %asc_checked -Wall -Wextra -Werror %s -o %t && %t 2>&1 | FileCheck %s

#include "kernel_operator.h"
#include "op_kernel/math_util.h"
#include "tiling/tiling_api.h"

#include <asc/host.h>

using namespace AscendC;

static_assert(Ops::Base::CeilAlign(33, 32) == 64 &&
              Ops::Base::FloorAlign(33, 32) == 32 &&
              Ops::Base::CeilDiv(7, 0) == 7);

// Beside the host's code, its struct hides no other.
namespace optiling {
BEGIN_TILING_DATA_DEF(Sizes)
TILING_DATA_FIELD_DEF(uint32_t, rows);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Resize, Sizes)
} // namespace optiling
struct Sizes {
  uint32_t rows;
};
static_assert(sizeof(Sizes) == 4);

/// Every block fills the same bytes, with its own value if `step` is not 0.
template <bool Waits>
__global__ __vector__ void fill(__gm__ float *data, float step) {
  const LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
  GlobalTensor<float> global;
  global.SetGlobalBuffer(data);
  Duplicate(tile, 1 + (step * static_cast<float>(GetBlockIdx())), 64);
  PipeBarrier<PIPE_ALL>();
  for (int part = 0; part < 2; ++part)
    DataCopy(global[32 * part], tile, 32);
  if (Waits)
    SyncAll();
}

__global__ __vector__ void signedSelector(__gm__ float *data, float) {
  const LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
  const LocalTensor<int8_t> bits(TPosition::VECCALC, 256, 32);
  AscendCUtils::SetOverflow(1);
  Duplicate(tile, 3.0f, 64);
  Compare(bits, tile, tile, CMPMODE::LT, 64);
  Select(tile, bits, tile, 7.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
  *data = tile.GetValue(0);
  AscendCUtils::SetOverflow(0);
}

/// No barrier parts the filling of the fixpipe buffer from its use.
__global__ __cube__ void freshTable(__gm__ float *data, float) {
  const LocalTensor<int8_t> a(TPosition::A2, 0, 512), b(TPosition::B2, 0, 512);
  const LocalTensor<int32_t> sums(TPosition::CO1, 0, 256);
  const LocalTensor<uint64_t> words(TPosition::C1, 0, 16);
  const LocalTensor<uint64_t> table(TPosition::C2PIPE2GM, 0, 16);
  InitConstValue(a.ReinterpretCast<int16_t>(),
                 InitConstValueParams<int16_t>(1, 1, 0, 0x0101));
  InitConstValue(b.ReinterpretCast<int16_t>(),
                 InitConstValueParams<int16_t>(1, 1, 0, 0x0101));
  InitConstValue(words.ReinterpretCast<float>(),
                 InitConstValueParams<float>(1, 4, 0, 2.0f));
  PipeBarrier<PIPE_ALL>();
  Mmad(sums, a, b, {16, 16, 32, 0, false, true});
  PipeBarrier<PIPE_ALL>();
  GlobalTensor<half> global;
  global.SetGlobalBuffer(reinterpret_cast<__gm__ half *>(data));
  DataCopy(table, words, 16);
  SetFixPipeConfig(table);
  DataCopy(global, sums,
           DataCopyCO12DstParams(16, 16, 16, 16, VDEQF16, 0, false, false));
  PipeBarrier<PIPE_ALL>();
}

static void show(const char *name, void (*kernel)(float *, float), int blocks,
                 float step) {
  alignas(64) float data[128];
  const char zeros[sizeof(data)] = {};
  memcpy_s(data, sizeof(data), zeros, sizeof(zeros));
  const auto error = asc::try_launch(kernel, blocks, data, step);
  std::fprintf(stderr, "%s: %s %g\n", name, error ? error->what() : "passes",
               static_cast<double>(data[0]));
}

int main() {
  // CHECK: warning: core race in kernel 'fill<false>': several cores write the same values
  // CHECK-NEXT: twins: passes 1
  show("twins", fill<false>, 3, 0);
  // CHECK-NEXT: warning: core race in kernel 'fill<true>': several cores write the same values
  // CHECK-NEXT: waiting twins: passes 1
  show("waiting twins", fill<true>, 3, 0);
  // CHECK: rivals: {{.*}}core race
  show("rivals", fill<false>, 3, 1);
  // CHECK: waiting rivals: {{.*}}core race
  show("waiting rivals", fill<true>, 3, 1);
  // CHECK-NEXT: selector: passes 7
  show("selector", signedSelector, 1, 0);
  // Two halves of 64.
  // CHECK-NEXT: table: passes 2.20466e+12
  show("table", freshTable, 1, 0);
}
