// Classes, templates, lambdas and the standard library work in kernels.
//
// RUN: %asc_cxx -std=c++17 -O0 %s -o %t.0 && %t.0
// RUN: %asc_cxx -std=c++23 -O2 %s -o %t.2 && %t.2
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

constexpr int kCount = 64;
using Tensor = asc::LocalTensor<float>;

/// Runs `body` on a tile of `data`.
template <typename Body>
void withTile(float *data, Body body) {
  asc::LocalTensorAuto<float> tile(kCount);
  const asc::GlobalTensor global(data, kCount);
  asc::data_copy(tile, global, kCount);
  body(tile);
  asc::data_copy(global, tile, kCount);
}

/// Expects the kernel to turn each `x` into `slope * x + intercept`.
template <typename Kernel, typename... Args>
void expectLine(float slope, float intercept, Kernel kernel, Args... args) {
  std::array<float, kCount> data;
  std::iota(data.begin(), data.end(), 0.0f);
  asc::launch(kernel, 1, data.data(), args...);
  for (int i = 0; i < kCount; ++i)
    EXPECT_EQ(data[i], slope * i + intercept);
}

struct Step {
  virtual void apply(const Tensor &tile) const = 0;
  void applyTwice(const Tensor &tile) const {
    apply(tile);
    apply(tile);
  }
};

struct Shift : Step {
  explicit Shift(float amount) : amount(amount) {}
  void apply(const Tensor &tile) const override {
    asc::adds(tile, tile, amount, kCount);
  }
  float amount;
};

struct Factor {
  float factor = 3;
};

struct ScaleThenShift final : Factor, Shift {
  using Shift::Shift;
  void apply(const Tensor &tile) const override {
    asc::muls(tile, tile, factor, kCount);
    Shift::apply(tile);
  }
};

[[asc::kernel]] void virtualCalls(float *data, float amount) {
  withTile(data, [&](const Tensor &tile) {
    const Shift shift(amount);
    const ScaleThenShift both(1);
    const Step &first = shift, &second = both;
    first.applyTwice(tile);
    second.apply(tile);
  });
}

template <typename Derived>
struct Repeater {
  void run(const Tensor &tile, int times) {
    while (times-- > 0)
      static_cast<Derived *>(this)->once(tile);
  }
};

struct Doubler : Repeater<Doubler> {
  void once(const Tensor &tile) {
    asc::add(tile, tile, tile, kCount);
    ++calls;
  }
  int calls = 0;
};

template <int... amounts>
[[asc::kernel]] void templates(float *data, int times) {
  withTile(data, [=](const auto &tile) {
    Doubler doubler;
    doubler.run(tile, times);
    (asc::adds(tile, tile, amounts * doubler.calls, kCount), ...);
  });
}

struct ScaleAtExit {
  ~ScaleAtExit() { asc::muls(tile, tile, factor, kCount); }
  Tensor tile;
  float factor;
};

struct ShiftAtExit {
  ~ShiftAtExit() { asc::adds(tile, tile, amount, kCount); }
  Tensor tile;
  float amount;
};

[[asc::kernel]] void destructors(float *data) {
  withTile(data, [](const Tensor &tile) {
    const ScaleAtExit last{tile, 2};
    const ShiftAtExit first{tile, 5};
  });
}

// Neither inline nor annotated, and defined after its use.
void negate(const Tensor &tile);

[[gnu::noinline]] static void addOne(const Tensor &tile) {
  asc::adds(tile, tile, 1, kCount);
}

[[asc::kernel]] void helpers(float *data) {
  withTile(data, negate);
  withTile(data, &addOne);
}

void negate(const Tensor &tile) { asc::muls(tile, tile, -1, kCount); }

constexpr int kPrimes[] = {2, 3, 5, 7, 11, 13, 17, 19};
const struct {
  const char *name;
  short weight;
} kUnits[] = {{"one", 1}, {"dozen", 12}, {"gross", 144}};

constexpr std::array<int, 16> makeSquares() {
  std::array<int, 16> squares{};
  for (int i = 0; i < 16; ++i)
    squares[i] = i * i;
  return squares;
}

std::optional<int> halve(int n) {
  return n % 2 == 0 ? std::optional(n / 2) : std::nullopt;
}

/// The host runs this too, and so gives the expected value.
int64_t scalarWork(int n) {
  static constexpr auto kSquares = makeSquares();
  std::array<int, 8> values{};
  auto next = [state = n]() mutable { return state = (state * 5 + 3) % 64; };
  std::generate(values.begin(), values.end(), next);
  std::swap(values[n % 8], values.back());
  const auto [low, high] = std::minmax({values[0], values[3], values[7]});
  const std::tuple<int, int64_t> pair(kSquares[n % 16], kPrimes[n % 8]);
  return std::accumulate(values.begin(), values.end(), 0) +
         *std::max_element(values.begin(), values.end()) * low +
         std::min(high, n) + std::clamp(n, 3, 9) * halve(n).value_or(-1) +
         std::get<0>(pair) * std::get<1>(pair) +
         kUnits[n % 3].weight * kUnits[n % 3].name[1];
}

[[asc::kernel]] void library(int64_t *out, int n) { *out = scalarWork(n); }

#if __cplusplus > 202002L
template <typename T>
concept Applicable = requires(T step, Tensor tile) { step.apply(tile); };

struct Fluent {
  auto &then(this auto &self, const Applicable auto &step) {
    step.apply(self.tile);
    return self;
  }
  Tensor tile;
};

consteval float cube(float x) { return x * x * x; }

[[asc::kernel]] void newerSyntax(float *data) {
  withTile(data, []<typename T>(const asc::LocalTensor<T> &tile) static {
    Fluent fluent{.tile = tile};
    fluent.then(Shift(cube(2))).then(ScaleThenShift(0));
  });
}
#endif

int main() {
  expectLine(3, 25, virtualCalls, 4);
  expectLine(8, 33, templates<1, 10>, 3);
  expectLine(1, 0, templates<7>, 0);
  expectLine(2, 10, destructors);
  expectLine(-1, 1, helpers);
#if __cplusplus > 202002L
  expectLine(3, 24, newerSyntax);
#endif
  for (int n = 0; n < 50; ++n) {
    int64_t result = 0;
    asc::launch(library, 1, &result, n);
    EXPECT_EQ(result, scalarWork(n));
  }
}
