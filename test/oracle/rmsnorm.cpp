// adv::rmsnorm sums and rounds in the documented order, bit for bit, and for
// inputs in [-4, 4] is within 16 ulp of the exact result in float, and 1 in
// half.
//
// RUN: %asc_cxx -O1 -ffp-contract=off %s -o %t && %t
// RUN: %asc_checked -ffp-contract=off %s -o %t.checked && %t.checked
// RUN: %asc_device -ffp-contract=off %s -o %t.device && %on_device %t.device

#include "Inputs/Rows.h"

using namespace oracle;
using asc::half;

enum class Form { Generic, FreeScratch, BasicBlock };

template <typename T, Form F>
[[asc::kernel]] void run(T *data, const T *weights, T epsilon,
                         int64_t scratchBytes, bool inPlace,
                         asc::adv::RmsNormTiling tiling) {
  const int64_t width = tiling.h_length;
  const int64_t size = width * tiling.b_length * tiling.s_length;
  asc::TPipe pipe;
  asc::TBuf<> in, out, gammaBuffer, scratch;
  pipe.init_buffer(scratch, F == Form::FreeScratch ? 0 : scratchBytes);
  pipe.init_buffer(in, size * sizeof(T));
  pipe.init_buffer(out, size * sizeof(T));
  pipe.init_buffer(gammaBuffer, width * sizeof(T));
  const auto src = in.get<T>(), gamma = gammaBuffer.get<T>();
  const auto dst = inPlace ? src : out.get<T>();
  asc::data_copy(src, asc::GlobalTensor(data), size);
  asc::data_copy(gamma, asc::GlobalTensor(weights), width);
  if constexpr (F == Form::FreeScratch)
    asc::adv::rmsnorm(dst, src, gamma, epsilon, tiling);
  else
    asc::adv::rmsnorm(dst, src, gamma, epsilon, tiling, scratch.get<uint8_t>(),
                      F == Form::BasicBlock);
  asc::data_copy(asc::GlobalTensor(data), dst, size);
}

template <typename T, Form F>
void checkOne(Random &random, const char *name) {
  constexpr bool isBasic = F == Form::BasicBlock;
  constexpr int64_t unit = 32 / sizeof(T);
  const int64_t edge = random.pick({2, 64, 128, 4096});
  const int64_t columns = isBasic ? 64 * random.between(1, 31)
                          : random.oneIn(2)
                              ? edge + random.between(-1, 1)
                              : random.between(1, random.pick({20, 600, 9000}));
  const int64_t width = (columns + unit - 1) / unit * unit;
  const int64_t b = isBasic ? 8 : random.between(1, width < 3000 ? 3 : 1);
  const int64_t s = random.between(1, std::max<int64_t>(9000 / (b * width), 1));
  const Judge judge = {name, b * s, columns};

  uint32_t most = 0, least = 0;
  asc::adv::RmsNormTiling tiling;
  asc::host::get_rmsnorm_max_min_tmp_size({b, s, width}, sizeof(T), most, least,
                                          isBasic);
  const int64_t scratch =
      random.oneIn(2) ? least
                      : random.between(least, std::max<int64_t>(least, 40000));
  judge.same(asc::host::get_rmsnorm_tiling_info({b, s, width}, {b, s, columns},
                                                scratch, sizeof(T), tiling,
                                                isBasic),
             true, "the tiling");

  const T epsilon = random.pick({1e-6f, 1e-3f, 0.5f});
  const std::vector<T> gamma = drawValues<T>(random, width, 2);
  const std::vector<T> input = drawValues<T>(random, b * s * width, 4);
  std::vector<T> output = input;
  asc::launch(run<T, F>, 1, output.data(), gamma.data(), epsilon, scratch,
              random.oneIn(2), tiling);

  for (int64_t row = 0; row < b * s; ++row) {
    const Floats x(input.begin() + row * width,
                   input.begin() + (row + 1) * width);
    Floats squares;
    Real exactSum = 0;
    for (int64_t column = 0; column < columns; ++column) {
      squares.push_back(x[column] * x[column]);
      exactSum += Real{x[column]} * x[column];
    }
    const float sum = treeSum(laneSums(squares, 64));
    const float mean = sum * (1.0f / columns) + static_cast<float>(epsilon);
    const float scale = onCore({-0.5f * onCore({mean}, true)[0]})[0];
    const Real root =
        std::sqrt(exactSum / columns + static_cast<float>(epsilon));
    for (int64_t column = 0; column < width; ++column) {
      const T actual = output[row * width + column];
      const float weight = gamma[column];
      judge.same(actual,
                 narrowTo<T>(x[column] * scale * weight, Rounding::Rint),
                 "dst");
      judge.near(actual, x[column] / root * weight, sizeof(T) == 2 ? 1 : 16);
    }
  }
}

int main() {
  Random random(getSeed());
  for (int i = 0; i < 40; ++i) {
    checkOne<float, Form::Generic>(random, "float");
    checkOne<half, Form::Generic>(random, "half");
    checkOne<half, Form::FreeScratch>(random, "half, free scratch");
    checkOne<float, Form::BasicBlock>(random, "float, basic block");
  }
}
