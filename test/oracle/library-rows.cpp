// The calls of <asc/adv.h> that work on rows give what scalar code gives, with
// the least scratch that their reference states.
//
// RUN: %asc_cxx -std=c++20 -Wall -Wextra -Werror %s -o %t && %t
// RUN: %asc_checked -std=c++20 %s -o %t.checked && %t.checked
// RUN: %asc_device -std=c++20 %s -o %t.device && %on_device %t.device

#include <asc/adv.h>

#include "../ascendc/Inputs/row_harness.h"

namespace adv = asc::adv;

static double x(int i) { return input(0, i); }
static double y(int i) { return input(1, i); }

/// Under sync by hand, each call counts as one vector op.
static void barrier() { asc::pipe_barrier(asc::PipeID::PIPE_V); }

template <class Value>
static double most(int count, Value value) {
  double result = value(0);
  for (int j = 1; j < count; ++j)
    result = std::fmax(result, value(j));
  return result;
}

static void reductions() {
  const auto inRow = [](int i) {
    return [i](int j) { return x((80 * i) + j); };
  };
  const auto inColumn = [](int i) {
    return [i](int j) { return x((80 * j) + i); };
  };
  fill<float>(0), fill<float>(1, x);
  RUN(4 * 320, (adv::RowShape{5, 75, 80}),
      adv::reduce_sum<0>(F(2), F(0), o.tiling, o.tmp),
      adv::reduce_sum<1>(F(3), F(0), o.tiling),
      adv::reduce_mean<1>(F(4), F(0), o.tiling, o.tmp),
      adv::reduce_max<1>(F(5), F(0), o.tiling),
      adv::reduce_prod<0>(F(6), F(0), o.tiling),
      adv::reduce_prod<1>(F(7), F(0), {5, 3, 80}),
      adv::cumsum<1>(F(8), F(0), o.tiling, F(9)),
      adv::reduce_min<0, true>(F(1), F(1), {2, 80}));
  EXPECT(float, 2, 75, sum(5, inColumn(i)));
  EXPECT(float, 3, 5, sum(75, inRow(i)));
  EXPECT(float, 4, 5, sum(75, inRow(i)) / 75);
  EXPECT(float, 5, 5, most(75, inRow(i)));
  EXPECT(float, 6, 75, x(i) * x(80 + i) * x(160 + i) * x(240 + i) * x(320 + i));
  EXPECT(float, 7, 5, x(80 * i) * x((80 * i) + 1) * x((80 * i) + 2));
  EXPECT(float, 8, 395, i % 80 < 75 ? sum((i % 80) + 1, inRow(i / 80)) : NAN);
  EXPECT(float, 9, 75, sum(i + 1, inRow(4)));
  EXPECT(float, 1, 80, std::fmin(x(i), x(80 + i)));

  const auto bit = [](int i) { return i % 7 != 0 && i != 33; };
  fill<half>(0), fill<uint8_t>(1, bit),
      fill<int16_t>(2, [](int i) { return 3 * i; });
  RUN(512, (adv::RowShape{5, 75, 80}), adv::mean(H(3), H(0), o.tiling),
      adv::cumsum<0>(H(4), H(0), o.tiling, {}, o.tmp),
      adv::reduce_any<1>(AS(uint8_t, 5), AS(uint8_t, 1), {9, 1, 32}),
      adv::reduce_all<0>(AS(uint8_t, 6), AS(uint8_t, 1), {3, 20, 32}),
      adv::reduce_xor_sum(AS(int16_t, 7), AS(int16_t, 2), AS(int16_t, 2)[16],
                          9));
  EXPECT(half, 3, 5, sum(75, inRow(i)) / 75);
  EXPECT(half, 4, 395, i % 80 < 75 ? sum((i / 80) + 1, inColumn(i % 80)) : NAN);
  EXPECT(uint8_t, 5, 9, bit(32 * i));
  EXPECT(uint8_t, 6, 20, bit(i) && bit(32 + i) && bit(64 + i));
  EXPECT(int16_t, 7, 1, sum(9, [](int j) { return (3 * j) ^ (3 * (j + 16)); }));
}

/// The mean of `count` values, and what follows from it with an epsilon of 1/4.
struct Spread {
  template <class Value>
  Spread(int count, Value value) : mean(sum(count, value) / count) {
    variance =
        (sum(count, [&](int j) { return value(j) * value(j); }) / count) -
        (mean * mean);
  }

  double rstd() const { return 1 / std::sqrt(variance + 0.25); }
  double operator()(double v) const { return (v - mean) * rstd(); }

  double mean, variance;
};

/// `value` for the first 75 elements of rows of 80.
static double padded(int i, double value) { return i % 80 < 75 ? value : NAN; }

static void norms() {
  const auto row = [](int i) {
    return Spread(75, [&](int j) { return x((80 * i) + j); });
  };
  const auto weigh = [](double v, int at) {
    return (v * y(at)) + input(2, at);
  };
  const adv::NormShape shape = {3, 75, 80};
  fill<half>(0), fill<half>(1), fill<half>(2), fill<half>(3);
  RUN(8 * 80, shape,
      adv::layernorm(H(4), H(5), H(6), H(0), H(1), H(2), 0.25, o.tiling, o.tmp),
      adv::deepnorm(H(7), H(8), H(9), H(0), H(3), H(1), H(2), 2, 0.25,
                    o.tiling));
  EXPECT(half, 4, 240, padded(i, weigh(row(i / 80)(x(i)), i % 80)));
  EXPECT(half, 5, 3, row(i).mean);
  EXPECT(half, 6, 3, row(i).variance);
  const auto mixed = [](int i) { return (2 * x(i)) + input(3, i); };
  EXPECT(half, 7, 240,
         padded(i, weigh(Spread(75,
                                [&](int j) { return mixed(i - (i % 80) + j); })(
                             mixed(i)),
                         i % 80)));

  // Two images of two groups of three channels.
  RUN(768, shape,
      adv::batchnorm(H(4), H(5), H(6), H(0), H(1), H(2), 0.25, o.tiling, o.tmp),
      barrier(),
      adv::groupnorm(H(7), H(8), H(9), H(0), H(1), H(2), 0.25, 2, 2,
                     {3, 20, 32}, o.tmp));
  const auto column = [](int i) {
    return Spread(3, [&](int j) { return x((80 * j) + i); });
  };
  EXPECT(half, 4, 235, padded(i, weigh(column(i % 80)(x(i)), i / 80)));
  EXPECT(half, 6, 75, column(i).variance);
  const auto group = [](int i) {
    return Spread(
        60, [&](int j) { return x((96 * i) + (j / 20 * 32) + (j % 20)); });
  };
  EXPECT(half, 7, 384,
         i % 32 < 20 ? weigh(group(i / 96)(x(i)), i / 32 % 6) : NAN);
  EXPECT(half, 8, 4, group(i).mean);

  fill<float>(0), fill<float>(1), fill<float>(2);
  fill<float>(3, [&](int i) { return row(i).variance; });
  RUN(12 * 80, shape,
      adv::layernorm_rstd<true, false>(F(4), F(5), F(6), F(0), F(1), {}, 0.25,
                                       o.tiling),
      barrier(),
      adv::normalize(F(7), F(8), F(5), F(3), F(0), F(1), F(2), 0.25, o.tiling,
                     o.tmp));
  EXPECT(float, 4, 240, padded(i, row(i / 80)(x(i)) * y(i % 80)));
  EXPECT(float, 5, 3, row(i).mean);
  EXPECT(float, 6, 3, row(i).rstd());
  EXPECT(float, 7, 240, padded(i, weigh(row(i / 80)(x(i)), i % 80)));

  RUN(12 * 80, shape,
      adv::layernorm_grad(F(6), F(7), F(2), F(0), F(3), F(5), F(1), 0.25,
                          o.tiling, o.tmp),
      barrier(),
      adv::layernorm_grad_beta(F(8), F(9), F(7), F(2), o.tiling, o.tmp));
  const auto normal = [&](int i) { return row(i / 80)(x(i)); };
  const auto g = [](int i) { return input(2, i) * y(i % 80); };
  const auto pull = [&](int i) {
    return sum(75, [&](int j) {
      return g(i - (i % 80) + j) * (1 + (normal(i - (i % 80) + j) * normal(i)));
    });
  };
  EXPECT(float, 6, 240,
         padded(i, row(i / 80).rstd() * (g(i) - (pull(i) / 75))));
  EXPECT(float, 8, 75, sum(3, [&](int j) {
           return input(2, (80 * j) + i) * normal((80 * j) + i);
         }));
  EXPECT(float, 9, 75, sum(3, [&](int j) { return input(2, (80 * j) + i); }));
}

/// The first 320 and 335 elements of a row, in pieces of 160.
static void welford() {
  const auto zero = [](int) { return 0; };
  fill<half>(0), fill<float>(1, zero), fill<float>(2, zero);
  fill<int32_t>(3, [](int i) { return i < 15 ? 3 : 2; });
  RUN(1024, 160, adv::welford_update(F(1), F(2), F(1), F(2), H(0), 1, o.tiling);
      barrier(),
      adv::welford_update(F(1), F(2), F(1), F(2), H(0)[160], 0.5, o.tiling);

      barrier(),
      adv::welford_finalize(F(6), F(7), F(1), F(2), {o.tiling, 320}, {}, o.tmp);
      barrier(), adv::welford_update(F(4), F(5), F(1), F(2), H(0)[320],
                                     1.0F / 3, 15, o.tiling, o.tmp);
      barrier(), adv::welford_finalize(F(8), F(9), F(4), F(5), {o.tiling, 335});
      barrier(), adv::welford_finalize(F(8)[8], F(9)[8], F(4), F(5),
                                       {o.tiling, 335}, AS(int32_t, 3)));
  EXPECT(float, 6, 8, i == 0 ? Spread(320, x).mean : 0);
  EXPECT(float, 7, 8, i == 0 ? Spread(320, x).variance : 0);
  EXPECT(float, 8, 16, i % 8 == 0 ? Spread(335, x).mean : 0);
  EXPECT(float, 9, 16, i % 8 == 0 ? Spread(335, x).variance : 0);
}

template <class T>
static asc::LocalTensor<T> shaped(asc::LocalTensor<T> tensor,
                                  const adv::RowShape &shape) {
  tensor.set_shape_info(
      asc::ShapeInfo({shape.rows, shape.pitch}, {shape.rows, shape.columns}));
  return tensor;
}

static void softmaxes() {
  const adv::RowShape shape = {3, 75, 80};
  const auto top = [](int i) {
    return most(75, [&](int j) { return x((80 * i) + j); });
  };
  const auto total = [](int i) {
    return sum(75, [&](int j) { return std::exp(x((80 * i) + j)); });
  };
  fill<float>(0), fill<float>(1);
  RUN(4 * (80 + 72), shape, const auto src = shaped(F(0), o.tiling);
      adv::log_softmax(F(2), F(3), F(4), src, o.tmp);
      barrier(), adv::simple_softmax(F(5), F(3), F(4), src, o.tmp);
      barrier(), adv::softmax_flash_v2<false>(F(6), F(7), F(8), src);
      asc::pipe_barrier(asc::PipeID::PIPE_ALL);
      // Only the second row has a maximum of 3.
      F(4).set_value(0, 0), F(4).set_value(8, 3), F(4).set_value(16, 0);
      F(9).set_value(
          0, adv::adjust_softmax_res(F(5), F(4), 0x40400000, 7, o.tiling));
      asc::pipe_barrier(asc::PipeID::PIPE_ALL));
  EXPECT(float, 2, 240, padded(i, std::log10(std::exp(x(i)) / total(i / 80))));
  EXPECT(float, 5, 240,
         i / 80 == 1 ? 7 : padded(i, std::exp(x(i)) / total(i / 80)));
  EXPECT(float, 6, 240, padded(i, std::exp(x(i) - top(i / 80))));
  EXPECT(float, 7, 24, total(i / 8) / std::exp(top(i / 8)));
  EXPECT(float, 9, 1, 1);

  // The earlier maximum is 4, and so is the earlier sum.
  const auto four = [](int) { return 4; };
  const auto all = [&](int i) { return 4 + (total(i) / std::exp(4)); };
  fill<float>(2, four), fill<float>(3, four);
  RUN(4 * (80 + 72), shape, const auto src = shaped(F(0), o.tiling);
      adv::softmax_flash(F(4), F(5), F(6), src, F(7), F(2), F(3), true, o.tmp);
      barrier(), adv::softmax_flash_v2<true, false, true>(
                     F(8), F(2), F(3), src, F(6), F(2), F(3), F(9), o.tmp));
  EXPECT(float, 4, 240, padded(i, std::exp(x(i) - 4) / all(i / 80)));
  EXPECT(float, 7, 24, 4 / all(i / 8));
  EXPECT(float, 8, 240, padded(i, std::exp(x(i) - 4)));
  EXPECT(float, 2, 3, all(i));
  EXPECT(float, 9, 3, top(i));

  fill<half>(0), fill<half>(1);
  RUN(4 * ((3 * 80) + 72), shape,
      adv::softmax_grad(H(2), H(1), shaped(H(0), o.tiling), o.tmp), barrier(),
      adv::softmax_grad_front(H(3), H(1), shaped(H(0), o.tiling), o.tmp),
      adv::softmax_flash_v3<false>(H(4), F(5), F(6), F(7),
                                   shaped(H(0), {1, 512}), {}, {}, {}, {}, 1,
                                   0.75));
  const auto dot = [](int i) {
    return sum(75, [&](int j) { return x((80 * i) + j) * y((80 * i) + j); });
  };
  EXPECT(half, 2, 240, padded(i, (y(i) - dot(i / 80)) * x(i)));
  EXPECT(half, 3, 48, dot(i / 16));
  const double mean = sum(512, x) / 512;
  const auto restored = [&](int i) {
    return x(i) +
           (3 *
            ((sum(64, [&](int j) { return x((i & -64) + j); }) / 64) - mean));
  };
  const double peak = most(512, restored);
  EXPECT(half, 4, 512, std::exp(restored(i) - peak));
  EXPECT(float, 5, 8, mean);
}

int main() {
  reductions();
  norms();
  welford();
  softmaxes();
  return report();
}
