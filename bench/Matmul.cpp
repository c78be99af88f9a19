//===- Matmul.cpp - Times matrix products beside OpenBLAS -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All contenders multiply the same small integers, each in its own type, and
// must first get the exact result. A benchmark's name is
// m/n/k/input/contender.
//
//===----------------------------------------------------------------------===//

#include "Matmul.h"
#include "Registration.h"

#include <cblas.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <regex>
#include <string>

namespace bench {
namespace {

struct Shape {
  int64_t m, n, k;
};

constexpr Shape kShapes[] = {{1024, 1024, 1024}, {16, 2048, 2048}};

using Array = std::shared_ptr<void>;

Array allocate(int64_t bytes) {
  Array array(std::aligned_alloc(64, bytes), std::free);
  if (!array)
    throw std::bad_alloc();
  return array;
}

template <typename T>
Array convert(const std::vector<int> &values) {
  Array array = allocate(static_cast<int64_t>(values.size() * sizeof(T)));
  for (size_t i = 0; i < values.size(); ++i)
    static_cast<T *>(array.get())[i] = static_cast<T>(values[i]);
  return array;
}

Array convert(const std::vector<int> &values, Input input) {
  if (input == Input::Float)
    return convert<float>(values);
  return input == Input::Half ? convert<_Float16>(values)
                              : convert<int8_t>(values);
}

/// Operands whose sums are exact in float, and their product.
struct Problem {
  explicit Problem(Shape shape)
      : shape(shape), a(shape.m * shape.k), b(shape.k * shape.n),
        c(shape.m * shape.n) {
    std::minstd_rand random(1);
    std::uniform_int_distribution<int> uniform(-64, 64);
    for (std::vector<int> *operand : {&a, &b})
      for (int &value : *operand)
        value = uniform(random);
    for (int64_t i = 0; i < shape.m; ++i)
      for (int64_t l = 0; l < shape.k; ++l)
        for (int64_t j = 0; j < shape.n; ++j)
          c[(i * shape.n) + j] += a[(i * shape.k) + l] * b[(l * shape.n) + j];
  }

  Shape shape;
  std::vector<int> a, b, c;
};

std::vector<MatmulContender> openBlasContenders() {
  const auto run = [](const void *a, const void *b, void *c, int64_t m,
                      int64_t n, int64_t k) {
    const auto columns = static_cast<int>(n), depth = static_cast<int>(k);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, static_cast<int>(m),
                columns, depth, 1, static_cast<const float *>(a), depth,
                static_cast<const float *>(b), columns, 0,
                static_cast<float *>(c), columns);
  };
  return {{"OpenBLAS", Input::Float, run}};
}

/// Registers the benchmark if `filter` selects it. Returns false if the
/// contender's result is wrong.
bool enter(const MatmulContender &contender, const Problem &problem,
           const std::regex &filter) {
  static constexpr const char *kInputs[] = {"float", "half", "int8"};
  const Shape shape = problem.shape;
  const std::string name =
      std::to_string(shape.m) + "/" + std::to_string(shape.n) + "/" +
      std::to_string(shape.k) + "/" +
      kInputs[static_cast<int>(contender.input)] + "/" + contender.name;
  if (!std::regex_search(name, filter))
    return true;
  const int64_t bytes = shape.m * shape.n * 4;
  const auto run = [=, a = convert(problem.a, contender.input),
                    b = convert(problem.b, contender.input)](void *c) {
    contender.run(a.get(), b.get(), c, shape.m, shape.n, shape.k);
  };
  const Array c = allocate(bytes);
  const Array expected = contender.input == Input::Int8
                             ? convert<int32_t>(problem.c)
                             : convert<float>(problem.c);
  std::memset(c.get(), 0x7f, bytes);
  run(c.get());
  if (std::memcmp(c.get(), expected.get(), bytes) != 0) {
    std::fprintf(stderr, "error: %s gives a wrong result\n", name.c_str());
    return false;
  }

  enterTimed(name, [=] { run(c.get()); });
  return true;
}

} // namespace
} // namespace bench

bool bench::enterAll(const std::regex &filter) {
  openblas_set_num_threads(1);
  for (const Shape &shape : kShapes) {
    const Problem problem(shape);
    for (const auto &group :
         {openBlasContenders(), highLevelContenders(), lowLevelContenders()})
      for (const MatmulContender &contender : group)
        if (!enter(contender, problem, filter))
          return false;
  }
  return true;
}
