// A bad shape, tiling or scratch is a fault of softmax and rmsnorm that says so.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Outcome.h"

using namespace asc;

/// Views of 1024 floats each, but for the scratch.
struct Layout {
  int64_t dst = 4096, scratch = 16384, scratchBytes = 4 * (8 + 64 + 64);
};

static LocalTensor<float> floatsAt(int64_t offset) {
  return {TPosition::VECCALC, offset, 1024};
}

[[asc::kernel]] void softmax(int64_t m, int64_t k, int64_t columns,
                             Layout layout, adv::SoftmaxTiling tiling) {
  LocalTensor<float> src = floatsAt(0);
  duplicate(src, 1, 1024);
  src.set_shape_info(ShapeInfo({m, k}, {m, columns}));
  const LocalTensor<float> sum(TPosition::VECCALC, 8192, 64),
      max = floatsAt(8448);
  adv::softmax(floatsAt(layout.dst), sum, max, src, tiling,
               LocalTensor<uint8_t>(TPosition::VECCALC, layout.scratch,
                                    layout.scratchBytes));
}

[[asc::kernel]] void rmsnorm(Layout layout, adv::RmsNormTiling tiling) {
  duplicate(floatsAt(0), 1, 1024);
  duplicate(floatsAt(8192), 1, 1024);
  adv::rmsnorm(floatsAt(layout.dst), floatsAt(0), floatsAt(8192), 0, tiling,
               LocalTensor<uint8_t>(TPosition::VECCALC, layout.scratch,
                                    layout.scratchBytes));
}

static void testSoftmax() {
  const Layout good;
  adv::SoftmaxTiling tiling;
  launch(softmax, 1, 8, 64, 64, good, tiling);
  expectFault("must not be empty", softmax, 0, 64, 64, good, tiling);
  expectFault("exceed the padded one", softmax, 8, 64, 65, good, tiling);
  expectFault("a multiple of 32 bytes", softmax, 8, 60, 60, good, tiling);
  expectFault("larger than 'src'", softmax, 8, 256, 256, good, tiling);
  expectFault("32 bytes for each row", softmax, 9, 64, 64, good, tiling);
  expectFault("overlaps 'src' in part", softmax, 8, 64, 64, Layout{32}, tiling);
  expectFault("overlaps 'src' or 'dst'", softmax, 8, 64, 64, Layout{4096, 4096},
              tiling);
  expectFault("overlaps 'sum' or 'max'", softmax, 8, 64, 64, Layout{4096, 8192},
              tiling);
  expectFault("has too little scratch", softmax, 8, 64, 64,
              Layout{4096, 16384, 256}, tiling);

  host::softmax_tiling_func({8, 64}, 4, 32, tiling);
  expectFault("no rows in a pass", softmax, 8, 64, 64, good, tiling);
  host::softmax_tiling_func({8, 64}, 4, 8192, tiling);
  expectFault("has too little scratch", softmax, 8, 64, 64, good, tiling);
  ++tiling.range_m;
  expectFault("contradict each other", softmax, 8, 64, 64, good, tiling);
}

static void testRmsNorm() {
  const Layout good;
  const auto tilingFor = [](int64_t rows, int64_t scratchBytes) {
    adv::RmsNormTiling tiling;
    host::get_rmsnorm_tiling_info({1, rows, 64}, {1, rows, 64}, scratchBytes, 4,
                                  tiling);
    return tiling;
  };
  adv::RmsNormTiling tiling = tilingFor(16, good.scratchBytes);
  launch(rmsnorm, 1, good, tiling);
  expectFault("is empty", rmsnorm, good, adv::RmsNormTiling());
  expectFault("larger than 'src'", rmsnorm, good, tilingFor(17, 512));
  expectFault("too little scratch", rmsnorm, good, tilingFor(16, 8192));
  expectFault("overlaps 'gamma'", rmsnorm, Layout{8192}, tiling);
  expectFault("the scratch of 'rmsnorm' overlaps", rmsnorm, Layout{4096, 0},
              tiling);
  tiling.original_h_length = 65;
  expectFault("contradict each other", rmsnorm, good, tiling);
}

int main() {
  testSoftmax();
  testRmsNorm();
}
