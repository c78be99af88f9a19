// `reciprocal` and `rsqrt` give the results that the vendor's reference shows,
// and miss by as much as the manual says.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>
#include <cmath>
#include <vector>

using namespace asc;

constexpr int kCount = 4096;

template <class T>
[[asc::kernel]] void estimate(T *data, bool isRoot) {
  const LocalTensorAuto<T> x(kCount);
  data_copy(x, GlobalTensor(data), kCount);
  if (isRoot)
    rsqrt(x, x, kCount);
  else
    reciprocal(x, x, kCount);
  data_copy(GlobalTensor(data), x, kCount);
}

static void expectHalves(bool isRoot, const std::vector<double> &inputs,
                         const std::vector<double> &expected) {
  std::vector<half> data(inputs.begin(), inputs.end());
  data.resize(kCount);
  launch(estimate<half>, 1, data.data(), isRoot);
  for (size_t i = 0; i < expected.size(); ++i)
    EXPECT_EQ(data[i], half(expected[i]));
}

/// Over the floats from 1 to 4 that have 11 bits of fraction.
static double findWorstError(bool isRoot) {
  const auto getInput = [](int i) {
    return std::ldexp(1 + (i % 2048 / 2048.0), i / 2048);
  };
  std::vector<float> data(kCount);
  for (int i = 0; i < kCount; ++i)
    data[i] = getInput(i);
  launch(estimate<float>, 1, data.data(), isRoot);
  double worst = 0;
  for (int i = 0; i < kCount; ++i) {
    const double divisor = isRoot ? std::sqrt(getInput(i)) : getInput(i);
    worst = std::max(worst, std::abs((data[i] * divisor) - 1));
  }
  return worst;
}

int main() {
  expectHalves(false, {-7.152, -7.24, 1.771, -1.339, 4.473},
               {-0.1396, -0.1382, 0.5645, -0.748, 0.2231});
  expectHalves(true, {0.8335, 2.2, 2.672, 2.312, 5.36},
               {1.094, 0.676, 0.6113, 0.6562, 0.4316});
  for (const bool isRoot : {false, true}) {
    const double worst = findWorstError(isRoot);
    EXPECT(worst > 1e-3 && worst < (isRoot ? 4e-3 : 3e-3));
  }
}
