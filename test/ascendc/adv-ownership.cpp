// What a library call owns: its scratch, a source that it may reuse, and
// results that overlap nothing else.
// RUN: %asc_checked -std=c++20 -Wall -Wextra -Werror %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=warning

#include "kernel_operator.h"

#include <asc_builtins.h>
#include <cstdio>
#include <vector>

using namespace AscendC;
using Pattern::Reduce::AR, Pattern::Reduce::RA;

constexpr int kCount = 2048;

struct Operands {
  LocalTensor<float> d, a, b;
  LocalTensor<uint8_t> tmp;
  /// 0, which the compiler cannot know.
  uint32_t zero;
};

/// All four tensors start clean. That at index `shown` is copied out.
template <class Call>
[[asc::kernel, asc::manual_sync]] void run(float *out, int shown,
                                           uint32_t zero) {
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 4 * kCount * sizeof(float));
  const LocalTensor<float> all = buffer.Get<float>();
  Duplicate(all, 0.5f, 4 * kCount);
  PipeBarrier<PIPE_V>();
  Call()(Operands{all, all[kCount], all[2 * kCount],
                  all[3 * kCount].ReinterpretCast<uint8_t>(), zero});
  PipeBarrier<PIPE_ALL>();
  asc::data_copy(asc::GlobalTensor(out), all[shown * kCount], kCount);
}

enum Shown { D, A, B, Tmp };

template <class Call>
static void launch(Shown shown, Call) {
  std::vector<float> out(kCount);
  try {
    asc::launch(run<Call>, 1, out.data(), int(shown), 0U);
    std::fputs("passes\n", stderr);
  } catch (const asc::Error &) {
  }
}

#define TRY(shown, ...)                                                        \
  launch(shown, [](const Operands &operands) {                                 \
    [[maybe_unused]] auto [d, a, b, tmp, zero] = operands;                     \
    __VA_ARGS__;                                                               \
  })

static constexpr uint32_t kWide[] = {4, 136}, kNarrow[] = {4, 8};
static constexpr SoftMaxShapeInfo kScores = {2, 64, 2, 64};

static LayerNormTiling getNormTiling() {
  LayerNormTiling tiling;
  tiling.bLength = tiling.sLength = 2;
  tiling.hLength = tiling.originalHLength = 64;
  return tiling;
}

static void scratch() {
  // CHECK: It comes from the scratch of 'Tanh':
  // CHECK-NEXT: adv-ownership.cpp:[[#@LINE+1]]
  TRY(Tmp, Tanh(d, a, tmp, 64));
  // Ours takes none, and the vendor's does.
  // CHECK: It comes from the scratch of 'ReduceProd':
  TRY(Tmp, ReduceProd<float, AR>(d, a, tmp, kNarrow, true));
  // Of a longer view, only what the vendor's host function asks for.
  // CHECK: passes
  TRY(A, Tanh(d, a, d[64].ReinterpretCast<uint8_t>(), 64));
  // CHECK: It comes from the scratch of 'Sigmoid':
  TRY(D, LocalTensor<float> stack; PopStackBuffer<float, TPosition::LCM>(stack);
      Duplicate(stack, 1.0f, 64); Sigmoid(d, a, 64); Adds(d, stack, 1.0f, 64));
  // CHECK: 'Sigmoid' has no scratch argument, and so overwrites UB above
  TRY(D, LocalTensor<float> placed(TPosition::VECCALC, (16 * kCount) + zero, 8);
      Sigmoid(d, a, 64));

  // CHECK: It comes from the scratch of a call of the 'adv' library:
  TRY(Tmp, asc::adv::tanh(d, a, 64, tmp));
}

static void reusedSources() {
  // CHECK: It comes from a source that 'ReduceMax' was allowed to reuse:
  // CHECK-NEXT: adv-ownership.cpp:[[#@LINE+1]]
  TRY(A, ReduceMax<float, AR, true>(d, a, kWide, true));
  // CHECK: a source that 'ReduceSum' was allowed to reuse
  TRY(A, ReduceSum<float, RA, true>(d, a, tmp, kWide, true));
  // CHECK: a source that 'Cos' was allowed to reuse
  TRY(A, Cos<float, true>(d, a, 64));
  // CHECK: a source that 'Exp' was allowed to reuse
  TRY(A, Exp<float, 4, true>(d, a, 64));
  // CHECK: a source that 'SoftMax' was allowed to reuse
  TRY(A, SoftMax<float, true>(d, a, tmp, {}, kScores));
  // CHECK: a source that 'LayerNorm' was allowed to reuse
  TRY(A, LayerNorm<float, true>(d, d[256], d[264], a, b, b, tmp, 1,
                                getNormTiling()));
  // CHECK: a source that 'Select' was allowed to reuse
  TRY(B, Select(d, a, 1, b.ReinterpretCast<uint8_t>(), tmp, {2, 32, 64}));

  // The vendor's code leaves these alone, or has its result there.
  // CHECK-COUNT-4: passes
  TRY(A, ReduceMax<float, AR, false>(d, a, kWide, true));
  TRY(A, ReduceMax<float, AR, true>(d, a, kNarrow, true));
  TRY(A, Tanh<float, true>(d, a, 64));
  TRY(A, SoftMax<float, true>(a, a, tmp, {}, kScores));
}

static void overlaps() {
  // CHECK: the scratch of 'Tanh' overlaps another operand
  TRY(D, Tanh(d, a, a[zero].ReinterpretCast<uint8_t>(), 64));
  // CHECK: a result of 'Gelu' overlaps a source
  TRY(D, Gelu(a[8 + zero], a, tmp, 64));
  // CHECK: a result of 'Asin' overlaps a source
  TRY(D, Asin(a[zero], a, tmp, 64));
  // CHECK: a result of 'LayerNorm' overlaps a source
  TRY(D, LayerNorm(b[zero], d, d[8], a, b, b, tmp, 1, getNormTiling()));
  // CHECK: two results of 'SoftMax' overlap
  TRY(D, SoftMax<float>(d, b, b[zero], a, tmp, {}, kScores));
  // CHECK: warning: {{.*}} a result of 'Floor' is also a source
  // CHECK: passes
  TRY(A, Floor(a[zero], a, 64));
  // CHECK-NEXT: passes
  TRY(A, Gelu(a[zero], a, tmp, 64));

  // CHECK: 'dst' overlaps a source
  TRY(D, asc::adv::tanh(a[8 + zero], a, 64, tmp));
  // CHECK: the scratch of this call overlaps 'dst' or a source
  TRY(D, asc::adv::tanh(d, a, 64, a[zero].ReinterpretCast<uint8_t>()));
}

/// `Extract` of `half` takes the indices of 64 records a repeat.
static void extract() {
  // CHECK: passes
  TRY(D, auto indices = b.ReinterpretCast<uint32_t>();
      indices.SetSize(64 + zero); Extract(d.ReinterpretCast<half>(), indices,
                                          a.ReinterpretCast<half>(), 1));
  // CHECK: AscSanitizer: out of bounds
  TRY(D, auto indices = b.ReinterpretCast<uint32_t>();
      indices.SetSize(32 + zero); Extract(d.ReinterpretCast<half>(), indices,
                                          a.ReinterpretCast<half>(), 1));
}

int main() {
  scratch();
  reusedSources();
  overlaps();
  extract();
  // CHECK: only the tensor of a queue or a TBuf has a user tag
  TRY(D, a.SetUserTag(1);
      LocalTensor<float>(TPosition::VECCALC, 0, 8).SetUserTag(1));
}
