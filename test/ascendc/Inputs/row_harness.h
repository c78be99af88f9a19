// Runs a high-level call on several tensors, under sync by hand and with a
// given amount of scratch, for comparison with scalar code.

#include "kernel_operator.h"
#include "tiling/tiling_api.h"

#include <asc_builtins.h>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int kTensors = 10, kTensorBytes = 8192;
constexpr int kAllBytes = kTensors * kTensorBytes;

template <class Tiling>
struct Operands {
  AscendC::LocalTensor<uint8_t> all, tmp;
  Tiling tiling;

  template <class T>
  AscendC::LocalTensor<T> get(int64_t index) const {
    auto tensor = all[index * kTensorBytes];
    tensor.SetSize(kTensorBytes);
    return tensor.template ReinterpretCast<T>();
  }
};

template <class Call, class Tiling>
[[asc::kernel, asc::manual_sync]] void run(uint8_t *memory, uint32_t scratch,
                                           Tiling tiling) {
  using namespace AscendC;
  TPipe pipe;
  TBuf<> data, tmp;
  pipe.InitBuffer(data, kAllBytes);
  pipe.InitBuffer(tmp, scratch);
  const LocalTensor<uint8_t> all = data.Get<uint8_t>();
  GlobalTensor<uint8_t> global;
  global.SetGlobalBuffer(memory);
  DataCopy(all, global, kAllBytes);
  SetFlag<HardEvent::MTE2_V>(0);
  WaitFlag<HardEvent::MTE2_V>(0);
  Call()(Operands<Tiling>{all, tmp.Get<uint8_t>(), tiling});
  SetFlag<HardEvent::V_MTE3>(0);
  WaitFlag<HardEvent::V_MTE3>(0);
  DataCopy(global, all, kAllBytes);
}

/// What the tensors hold, and what they held before the last call.
inline std::vector<uint8_t> memory(kAllBytes), before;
inline int comparisons, failures;

/// Element `i` of input `index`: a multiple of 1/16 from -3 to 3.
inline double input(int index, int i) {
  return ((((i * 37) + (index * 11)) % 97) - 48) / 16.0;
}

template <class T, class Value>
void fill(int index, Value value) {
  for (int i = 0; i < int(kTensorBytes / sizeof(T)); ++i) {
    const T element = T(value(i));
    std::memcpy(&memory[(index * kTensorBytes) + (i * sizeof(T))], &element,
                sizeof(T));
  }
}

template <class T>
void fill(int index) {
  fill<T>(index, [&](int i) { return input(index, i); });
}

/// The first `count` elements are as expected, unless NaN is, and the others
/// have not changed.
template <class T, class Expected>
void compare(int line, int index, int count, Expected expected) {
  const double tolerance = std::is_same_v<T, float>        ? 2e-5
                           : std::is_same_v<T, half>       ? 3e-3
                           : std::is_same_v<T, bfloat16_t> ? 4e-3
                                                           : 0;
  const size_t start = size_t(index) * kTensorBytes, bytes = count * sizeof(T);
  bool differs = std::memcmp(&memory[start + bytes], &before[start + bytes],
                             kTensorBytes - bytes) != 0;
  for (int i = 0; i < count && !differs; ++i) {
    T got;
    std::memcpy(&got, &memory[start + (i * sizeof(T))], sizeof(T));
    const double want = expected(i);
    differs = !std::isnan(want) && !(std::fabs(double(got) - want) <=
                                     tolerance * (std::fabs(want) + 0.1));
    if (differs)
      std::printf("[%d] is %g, not %g\n", i, double(got), want);
  }
  ++comparisons;
  failures += differs;
  if (differs)
    std::printf("line %d differs\n", line);
}

template <class Term>
double sum(int count, Term term) {
  double total = 0;
  for (int j = 0; j < count; ++j)
    total += term(j);
  return total;
}

#define F(index) o.template get<float>(index)
#define H(index) o.template get<half>(index)
#define AS(T, index) o.template get<T>(index)

#define RUN(scratch, tiling, ...)                                              \
  do {                                                                         \
    const auto call = [](const auto &o) { __VA_ARGS__; };                      \
    before = memory;                                                           \
    asc::launch(run<decltype(call), std::decay_t<decltype(tiling)>>, 1,        \
                memory.data(), uint32_t(scratch), tiling);                     \
  } while (false)

#define EXPECT(T, index, count, ...)                                           \
  compare<T>(__LINE__, index, count,                                           \
             [&]([[maybe_unused]] int i) -> double { return __VA_ARGS__; })

inline int report() {
  std::printf("%d of %d differ\n", failures, comparisons);
  return failures;
}
