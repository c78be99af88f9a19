// Unusual C++ gives in a kernel what it gives on the host, under any flags.
//
// DEFINE: %{build} = %asc_cxx -std=c++20 %s -o %t
// RUN: %{build} -O2 -g -flto -fuse-ld=lld && %t
// RUN: %{build} -fsanitize=address -fuse-ld=bfd -Wl,--gc-sections && %t

#include <asc_builtins.h>

#include <array>
#include <cstdio>
#include <string_view>
#include <variant>

static int increment(int n) { return n + 1; }
static int twice(int n) { return 2 * n; }

static int functionPointers(int n) {
  int (*table[])(int) = {increment, n > 4 ? twice : nullptr};
  return (table[n & 1] != nullptr) + 2 * (table[n & 1] == increment);
}

static int strings(int n) {
  const char *words[] = {"ab", "cde", "",
                         "c\xff"
                         "e"};
  const std::string_view word = words[n & 3];
  return word.size() + 10 * (word > "cde") + 100 * word.find('\xff');
}

static int arrays(int n) { return std::array{n, 1} == std::array{2, 1}; }

// The standard library visits through a variadic function.
static int variants(int n) {
  std::variant<int, float> value = n;
  if (n & 1)
    value = 1.5f;
  return std::visit([](auto x) { return static_cast<int>(2 * x); }, value);
}

static int complexNumbers(int n) {
  const _Complex float a = {static_cast<float>(n), 2}, b = {2, 2};
  return __real__(a * b / b);
}

static int irreducible(int n) {
  int sum = 0;
  if (n & 1)
    goto second;
first:
  sum += n--;
second:
  sum *= 3;
  if (--n > 0)
    goto first;
  return sum;
}

template <int (*Function)(int)>
[[asc::kernel]] void apply(int *out, std::nullptr_t, int n) {
  *out = Function(n);
}

template <int (*Function)(int)>
static int countDifferences(const char *name) {
  int differences = 0;
  for (int n = 0, result = 0; n < 8; ++n) {
    asc::launch(apply<Function>, 1, &result, nullptr, n);
    if (result == Function(n))
      continue;
    std::printf("%s(%d) is %d, not %d\n", name, n, result, Function(n));
    ++differences;
  }
  return differences;
}

#define COMPARE(function) countDifferences<function>(#function)

int main() {
  return COMPARE(functionPointers) + COMPARE(strings) + COMPARE(arrays) +
         COMPARE(variants) + COMPARE(complexNumbers) + COMPARE(irreducible);
}
