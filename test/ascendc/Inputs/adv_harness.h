// Runs a high-level call on two inputs, under sync by hand, and compares all of
// its destination with a scalar reference.

#include "kernel_operator.h"

#include <asc_builtins.h>
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int kCount = 6144;
/// What the destination holds before the call.
constexpr int kUntouched = 77;

template <class T>
struct Operands {
  AscendC::LocalTensor<T> d, a, b;
  AscendC::LocalTensor<uint8_t> tmp;
  /// 0, which the compiler cannot know.
  uint32_t zero;
};

template <class T, class Call>
[[asc::kernel, asc::manual_sync]] void run(T *memory, uint32_t zero) {
  using namespace AscendC;
  TPipe pipe;
  TBuf<> data, scratch;
  pipe.InitBuffer(data, 3 * kCount * sizeof(T));
  pipe.InitBuffer(scratch, 32768 + zero);
  const LocalTensor<T> all = data.Get<T>();
  GlobalTensor<T> global;
  global.SetGlobalBuffer(memory);
  DataCopy(all, global, 3 * kCount);
  SetFlag<HardEvent::MTE2_V>(0);
  WaitFlag<HardEvent::MTE2_V>(0);
  Call()(Operands<T>{all, all[kCount], all[2 * kCount], scratch.Get<uint8_t>(),
                     zero});
  SetFlag<HardEvent::V_MTE3>(0);
  WaitFlag<HardEvent::V_MTE3>(0);
  DataCopy(global, all, 3 * kCount);
}

inline int cases, failures;
inline double tolerance = 0;
inline double (*inputA)(int) = [](int i) -> double { return i * 37 % 101; };
inline double (*inputB)(int) = [](int i) -> double { return i * 11 % 7; };

/// `expected(i)` is element `i` of the first `count`. Nothing else may change.
template <class T, class Call, class Expected>
void check(const char *name, int count, Call, Expected expected) {
  std::vector<T> memory(3 * kCount, T(kUntouched));
  for (int i = 0; i < kCount; ++i) {
    memory[kCount + i] = T(inputA(i));
    memory[(2 * kCount) + i] = T(inputB(i));
  }
  const std::vector<T> before = memory;
  asc::launch(run<T, Call>, 1, memory.data(), 0U);
  ++cases;
  for (int i = 0; i < 3 * kCount; ++i) {
    const double want = i < count ? double(expected(i)) : double(before[i]);
    if (!(std::fabs(double(memory[i]) - want) <= tolerance * std::fabs(want))) {
      std::printf("%s: [%d] is %g, not %g\n", name, i, double(memory[i]), want);
      ++failures;
      return;
    }
  }
}

#define CASE(T, count, call, expected)                                         \
  check<T>(                                                                    \
      #call, count,                                                            \
      [](const Operands<T> &operands) {                                        \
        [[maybe_unused]] auto [d, a, b, tmp, zero] = operands;                 \
        call;                                                                  \
      },                                                                       \
      [&]([[maybe_unused]] int i) { return expected; })

inline int report() {
  std::printf("%d of %d differ\n", failures, cases);
  return failures;
}
