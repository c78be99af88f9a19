// Every kind of control flow works, also past the scopes of automatic tensors.
//
// RUN: %asc_cxx -std=c++17 -O0 %s -o %t.0 && %t.0
// RUN: %asc_cxx -std=c++20 -O2 %s -o %t.2 && %t.2
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

// Each function below is a template over its accumulator, so that the host can
// run it on a plain number and give the expected value.

struct Number {
  explicit Number(int32_t value) : value(value) {}
  void add(int32_t amount) { value += amount; }
  void add(const Number &other) { value += other.value; }
  void scale(int32_t factor) { value *= factor; }
  int32_t get() const { return value; }
  int32_t value;
};

struct Vector {
  static constexpr int kCount = 72;
  explicit Vector(int32_t value) : lanes(kCount) {
    asc::duplicate(lanes, value, kCount);
  }
  void add(int32_t amount) { asc::adds(lanes, lanes, amount, kCount); }
  void add(const Vector &other) { asc::add(lanes, lanes, other.lanes, kCount); }
  void scale(int32_t factor) { asc::muls(lanes, lanes, factor, kCount); }
  int32_t get() const { return lanes.get_value(kCount - 1); }
  asc::LocalTensorAuto<int32_t> lanes;
};

template <typename Value>
int32_t loops(int n) {
  Value sum(1);
  for (int i = 0; i < n; ++i) {
    Value term(i);
    if (i % 3 == 1)
      continue;
    for (unsigned j = i; j != 0; j /= 2) {
      const Value inner(j);
      if (j == 5)
        break;
      term.add(inner);
    }
    sum.add(term);
    if (sum.get() > 150)
      break;
  }
  while (sum.get() % 7 != 0)
    sum.add(1);
  do
    sum.add(-n);
  while (n > 0 && sum.get() > 40);
  const int factors[] = {2, 3};
  for (int factor : factors)
    sum.scale(factor);
  for (int64_t i = n; i >= 0; i -= 4)
    sum.add(1);
  return sum.get();
}

template <typename Value>
int32_t switches(int n) {
  Value sum(n);
  for (int i = 0; i < 3; ++i) {
    switch (n + i) {
    case 0:
      sum.add(10);
      [[fallthrough]];
    case 1:
    case 7: {
      const Value term(100);
      sum.add(term);
      break;
    }
    default:
      sum.scale(2);
      [[fallthrough]];
    case 4:
      continue;
    case 12: {
      const Value term(-1);
      return sum.get() * term.get();
    }
    }
    sum.scale(3);
  }
  return sum.get();
}

template <typename Value>
int32_t returns(int n) {
  Value outer(n);
  if (n == 0)
    return -1;
  for (int i = 0; i < 5; ++i) {
    Value middle(i);
    for (int j = 0; j < 4; ++j) {
      const Value inner(i * j);
      middle.add(inner);
      if (middle.get() == n)
        return outer.get() + 1000 * j;
    }
    outer.add(middle);
  }
  return n > 15 || (outer.add(1), n % 2 == 0) ? outer.get() : -outer.get();
}

template <typename Value>
int32_t jumps(int n) {
  Value sum(0);
  // Two ways into one loop make it irreducible.
  if (n % 2 != 0)
    goto middle;
top: {
  const Value term(n);
  sum.add(term);
  if (sum.get() > 60)
    goto done;
}
middle:
  sum.add(3);
  if (--n > 0)
    goto top;
  sum.scale(-1);
done:
  return sum.get();
}

template <int32_t (*function)(int)>
[[asc::kernel]] void evaluate(int32_t *out, int n) {
  if (n < 0)
    return;
  *out = function(n);
}

template <int32_t (*onCore)(int)>
void check(int32_t (*onHost)(int)) {
  for (int n = -1; n < 32; ++n) {
    int32_t result = 12345;
    asc::launch(evaluate<onCore>, 1, &result, n);
    EXPECT_EQ(result, n < 0 ? 12345 : onHost(n));
  }
}

int main() {
  check<loops<Vector>>(loops<Number>);
  check<switches<Vector>>(switches<Number>);
  check<returns<Vector>>(returns<Number>);
  check<jumps<Vector>>(jumps<Number>);
}
