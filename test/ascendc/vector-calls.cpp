// Each vector call of Ascend C gives the bytes of the builtin that it stands
// for, whose own tests have an oracle.
// RUN: %asc_cxx -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s
// CHECK: 0 of {{[1-9][0-9]+}} differ

#include "kernel_operator.h"

#include <asc_builtins.h>
#include <cstdio>
#include <cstring>
#include <vector>

using namespace AscendC;

constexpr int kBytes = 8192;

/// The operands of a case: each in every element type that a call needs.
struct Operands {
  LocalTensor<float> d{TPosition::VECCALC, 0, 512},
      a{TPosition::VECCALC, 2048, 512}, b{TPosition::VECCALC, 4096, 512};
  LocalTensor<uint32_t> offsets{TPosition::VECCALC, 6144, 512};
  LocalTensor<half> dh = d.ReinterpretCast<half>();
  LocalTensor<uint8_t> bits = b.ReinterpretCast<uint8_t>();
  LocalTensor<int16_t> di = d.ReinterpretCast<int16_t>(),
                       ai = a.ReinterpretCast<int16_t>(),
                       bi = b.ReinterpretCast<int16_t>();
  uint64_t words[2] = {0x0f0f00ff1234abcd, 0};
  uint64_t word[1] = {0x0f0f00ff1234abcd};
};

constexpr auto kScalarMode = SELMODE::VSEL_TENSOR_SCALAR_MODE;
constexpr auto kTensorMode = SELMODE::VSEL_TENSOR_TENSOR_MODE;

// Every stride differs, so that two in the wrong order show.
#define UNARY {2, 1, 17, 9}
#define BINARY {2, 1, 3, 17, 9, 5}
#define CASE(call, builtin)                                                    \
  if (which == index++) {                                                      \
    if (isAscendC)                                                             \
      call;                                                                    \
    else                                                                       \
      builtin;                                                                 \
  }

[[asc::kernel]] void run(float *memory, int which, bool isAscendC, int *cases) {
  const LocalTensor<float> all(TPosition::VECCALC, 0, kBytes / 4);
  GlobalTensor<float> global;
  global.SetGlobalBuffer(memory);
  DataCopy(all, global, kBytes / 4);
  auto [d, a, b, offsets, dh, bits, di, ai, bi, words, word] = Operands();
  uint64_t kept = 0;
  int index = 0;
  CASE(Sub(d, a, b, size_t{100}), asc::sub(d, a, b, 100))
  CASE(Div(d, a, b, 50, 2, BINARY), asc::div(d, a, b, 50, 2, BINARY))
  CASE(Max(d, a, b, words, 2, BINARY), asc::max(d, a, b, words, 2, BINARY))
  CASE(Min(d, a, b, word, 2, BINARY), asc::min(d, a, b, words, 2, BINARY))
  CASE(Or(di, ai, bi, &words[0], 1, {}),
       asc::bitwise_or(di, ai, bi, words, 1, {}))
  CASE(MulAddDst(d, a, b, 70), asc::mul_add_dst(d, a, b, 70))
  CASE(MulAddRelu(d, a, b, 70), asc::fused_mul_add_relu(d, a, b, 70))
  CASE(AddReluCast(dh, a, b, 70), asc::add_relu_cast(dh, a, b, 70))
  CASE(Ln(d, a, 50, 2, UNARY), asc::ln(d, a, 50, 2, UNARY))
  CASE(Muls(d, a, 3, 70), asc::muls(d, a, 3.0F, 70))
  CASE((Mins<float, float>(d, a, 9, 50, 2, UNARY)),
       asc::mins(d, a, 9, 50, 2, UNARY))
  CASE((SetMaskCount(), SetVectorMask<float, MaskMode::COUNTER>(99),
        Adds<float, false>(d, a, 1, MASK_PLACEHOLDER, 1, {}), SetMaskNorm()),
       asc::adds(d, a, 1, 99))
  CASE(ShiftRight(di, ai, 3, 100, 1, {}, true),
       asc::shift_right(di, ai, 3, 100, 1, {}, true, true))
  CASE(Axpy(d, a, 2, 50, 2, UNARY), asc::axpy(d, a, 2, 50, 2, UNARY))
  CASE(Duplicate(d, 7, 50, 2, 2, 17), asc::duplicate(d, 7, 50, 2, 2, 17))
  CASE(d = a * b, asc::mul(d, a, b, 512))
  CASE(Cast(dh, a, RoundMode::CAST_ODD, 50, 2, UNARY),
       asc::cast(dh, a, RoundMode::CAST_ODD, 50, 2, UNARY))
  CASE(Compare(bits, d, a, CMPMODE::GE, 128),
       asc::compare(bits, d, a, CMPMODE::GE, 128))
  CASE(bits = d < a, asc::compare(bits, d, a, CMPMODE::LT, 512))
  CASE(Compares(bits, a, 40, CMPMODE::LE, 64, 2, UNARY),
       asc::compare_scalar(bits, a, 40, CMPMODE::LE, 64, 2, UNARY))
  CASE(Select(d, bits, a, 0, kScalarMode, 100),
       asc::select(d, bits, a, 0, kScalarMode, 100))
  CASE(Select(d, bits, a, b, kTensorMode, 50, 2, BINARY),
       asc::select(d, bits, a, b, kTensorMode, 50, 2, BINARY))
  CASE((ReduceSum(d, a, b, 300), d.SetValue(1, GetAccVal<float>())),
       (asc::reduce_sum(d, a, b, 300), d(1) = d(0)))
  CASE(ReduceMin(d, a, b, 50, 3, 9, true),
       asc::reduce_min(d, a, b, 50, 3, 9, true))
  CASE(ReduceRepeat<ReduceType::MAX>(d, a, 50, 3, 4, 2, 9),
       asc::whole_reduce_max(d, a, 50, 3, 4, 2, 9))
  CASE(ReduceDataBlock<ReduceType::SUM>(d, a, 48, 3, 4, 2, 9),
       asc::block_reduce_sum(d, a, 3, 48, 4, 2, 9))
  CASE(PairReduceSum(d, a, 3, 48, 1, 2, 9),
       asc::pair_reduce_sum(d, a, 3, 48, 1, 2, 9))
  CASE(Copy(d, a, 50, 2, UNARY), asc::copy(d, a, 50, 2, UNARY))
  CASE(Brcb(d, a, 2, {2, 17}), asc::brcb(d, a, 2, {2, 17}))
  CASE(Gather(d, a, offsets, 8, 100), asc::gather(d, a, offsets, 8, 100))
  CASE((GatherMask(d, a, 2, false, 0, {1, 3, 9, 0}, kept), d(99) = kept),
       d(99) = asc::gather_mask(d, a, 2, false, 0, {1, 3, 9, 0}))
  CASE(Transpose(di, ai), asc::transpose(di, ai))
  CASE(Sort32(d, a, offsets, 2), asc::sort32(d, a, offsets, 2))
  CASE(DataCopy(d, a, {2, 3, 4, 5}), asc::data_copy(d, a, {2, 3, 4, 5}))
  CASE(DataCopyPad(d, global, {2, size_t{20}, 4, 1, 0}, {true, 1, 2, 7}),
       asc::data_copy_pad(d, global, {2, 20, 4, 1}, {true, 1, 2, 7}))
  CASE(DataCopyPad(global[kBytes / 4], a, {2, 20, 1, 4}),
       asc::data_copy_pad(global[kBytes / 4], a, {2, 20, 1, 4}))
  CASE(CreateVecIndex(d, -3, 203),
       for (int i = 0; i < 203; ++i) d(i) = i - 3.0F)
  CASE(
      CreateVecIndex(d, 5, 9, 2, 2, 17), for (int i = 0; i < 18; ++i) {
        d((i / 9 * 136) + (i % 9 / 8 * 16) + (i % 9 % 8)) =
            5.0F + static_cast<int>(i / 9 * 64) + (i % 9);
      })
  CASE(NumericLimits<float>::Lowest(d, 9), asc::duplicate(d, -__FLT_MAX__, 9))
  *cases = index;
  DataCopy(global, all, kBytes / 4);
}

static_assert(NumericLimits<int16_t>::Min() == -32768 &&
              NumericLimits<uint8_t>::Max() == 255 &&
              NumericLimits<half>::Max() == 65504);

int main() {
  std::vector<float> start(kBytes / 2);
  for (uint32_t i = 0; i < 512 * 3; ++i)
    start[i] = static_cast<float>(i * 37 % 101) + 0.3F;
  for (uint32_t i = 0; i < 512; ++i)
    start[(512 * 3) + i] = __builtin_bit_cast(float, i * 7 % 100 * 4);

  int cases = 1;
  int differing = 0;
  for (int which = 0; which < cases; ++which) {
    std::vector<float> got = start;
    std::vector<float> expected = start;
    asc::launch(run, 1, got.data(), which, true, &cases);
    asc::launch(run, 1, expected.data(), which, false, &cases);
    const size_t bytes = start.size() * sizeof(float);
    if (std::memcmp(got.data(), expected.data(), bytes) != 0 ||
        std::memcmp(got.data(), start.data(), bytes) == 0) {
      std::printf("case %d differs, or changes nothing\n", which);
      ++differing;
    }
  }
  std::printf("%d of %d differ\n", differing, cases);
}
