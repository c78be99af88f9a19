// Scalar loops over 16-bit floats, which LLVM vectorises, round each result as
// one conversion on the host does.
//
// RUN: %asc_cxx %s -o %t && %t | FileCheck %s
// CHECK: {{^}}0 wrong

#include <asc_builtins.h>

#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

constexpr int kCount = 4096, kOperations = 8;

/// `a` and `b` hold whole numbers, so many results are ties.
template <int Operation, class T, class A>
static T compute(A a, A b) {
  const auto whole = static_cast<int>(a) * static_cast<int>(b);
  if constexpr (Operation < 4)
    return Operation == 0   ? a + b
           : Operation == 1 ? a - b
           : Operation == 2 ? a * b
                            : a / b;
  else if constexpr (Operation == 4)
    return static_cast<T>(whole);
  else if constexpr (Operation == 5)
    return static_cast<T>(static_cast<int16_t>(whole));
  else if constexpr (Operation == 6)
    return static_cast<T>(static_cast<float>(whole) / 2);
  else
    return static_cast<T>(static_cast<double>(whole) / 2);
}

template <int Operation, class T>
[[asc::kernel]] void loop(const T *a, const T *b, T *out) {
  for (int i = 0; i < kCount; ++i)
    out[i] = compute<Operation, T>(a[i], b[i]);
}

template <class T, int Operation = 0>
static int countWrong() {
  std::mt19937 random(Operation);
  std::vector<T> a(kCount), b(kCount), out(kCount);
  for (int i = 0; i < kCount; ++i) {
    a[i] = static_cast<T>(static_cast<float>(random() % 8000) - 4000);
    b[i] = static_cast<T>(static_cast<float>(random() % 15) + 1);
  }
  asc::launch(loop<Operation, T>, 1, a.data(), b.data(), out.data());
  int wrong = 0;
  for (int i = 0; i < kCount; ++i) {
    const T expected = compute<Operation, T, float>(a[i], b[i]);
    wrong += std::memcmp(&expected, &out[i], sizeof(T)) == 0 ? 0 : 1;
  }
  if (wrong != 0)
    std::fprintf(stderr, "operation %d: %d wrong\n", Operation, wrong);
  if constexpr (Operation + 1 < kOperations)
    wrong += countWrong<T, Operation + 1>();
  return wrong;
}

int main() {
  std::printf("%d wrong\n",
              countWrong<asc::half>() + countWrong<asc::bfloat16>());
}
