//===- Products.h - A scalar model of adv::Matmul -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TEST_CUBE_INPUTS_PRODUCTS_H
#define ASC_TEST_CUBE_INPUTS_PRODUCTS_H

#include <asc_builtins.h>

#include <cstdio>
#include <random>
#include <vector>

using namespace asc;
using adv::Matmul;
using adv::MatmulType;
using adv::TCubeTiling;
using std::vector;
using F = CubeFormat;
using P = TPosition;

template <class T, F Format = F::ND, bool Trans = false,
          LayoutMode Layout = LayoutMode::NONE>
using Gm = MatmulType<P::GM, Format, T, Trans, Layout>;

inline int up(int value, int unit) { return (value + unit - 1) / unit * unit; }

inline TCubeTiling makeTiling(int m, int n, int k) {
  TCubeTiling t;
  t.m = t.single_core_m = m;
  t.n = t.single_core_n = n;
  t.k_a = t.k_b = t.single_core_k = k;
  t.base_m = 16;
  t.base_n = t.base_k = 32;
  t.depth_a1 = t.depth_b1 = t.step_m = t.step_n = t.is_bias = 1;
  return t;
}

template <class T>
inline vector<T> draw(int count) {
  static std::mt19937 random(7);
  vector<T> values(count);
  for (T &value : values)
    value = static_cast<T>(static_cast<int>(random() % 7) - 3);
  return values;
}

template <class T>
inline void expect(const char *what, const vector<T> &got,
                   const vector<double> &wanted) {
  for (size_t i = 0; i < wanted.size(); ++i)
    if (double(got[i]) != double(T(wanted[i])))
      return (void)std::printf("wrong: %s: [%zu] is %g, not %g\n", what, i,
                               double(got[i]), wanted[i]);
}

/// Row-major A * B.
template <class T>
inline vector<double> multiply(const T *a, const T *b, int m, int n, int k) {
  vector<double> c(m * n);
  for (int row = 0; row < m; ++row)
    for (int column = 0; column < n; ++column)
      for (int j = 0; j < k; ++j)
        c[row * n + column] +=
            double(a[row * k + j]) * double(b[j * n + column]);
  return c;
}

#endif // ASC_TEST_CUBE_INPUTS_PRODUCTS_H
