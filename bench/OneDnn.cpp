//===- OneDnn.cpp - The workloads that oneDNN has a primitive for ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <oneapi/dnnl/dnnl.hpp>

#include <map>
#include <tuple>
#include <unordered_map>

// Debian's oneDNN runs on GCC's OpenMP, whose header Clang does not find.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void omp_set_num_threads(int);

namespace bench {
namespace {

using Layout = dnnl::memory::desc;
constexpr auto kInference = dnnl::prop_kind::forward_inference;

const dnnl::engine &cpu() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

dnnl::primitive add(const Layout &rows) {
  return dnnl::binary({{dnnl::algorithm::binary_add, rows, rows, rows}, cpu()});
}

dnnl::primitive gelu(const Layout &rows) {
  return dnnl::eltwise_forward(
      {{kInference, dnnl::algorithm::eltwise_gelu_tanh, rows}, cpu()});
}

dnnl::primitive softmax(const Layout &rows) {
  return dnnl::softmax_forward({{kInference, rows, 1}, cpu()});
}

/// A primitive bound to its arrays.
struct Call {
  dnnl::primitive primitive;
  dnnl::stream stream{cpu()};
  std::unordered_map<int, dnnl::memory> arguments;
};

/// The first run at each size, which is not timed, creates the primitive.
template <dnnl::primitive (*create)(const Layout &), bool binary = false>
void run(const void *x, const void *y, void *z, int64_t count) {
  static std::map<std::tuple<const void *, const void *, void *, int64_t>, Call>
      calls;
  const auto [entry, isNew] = calls.try_emplace({x, y, z, count});
  Call &call = entry->second;
  if (isNew) {
    const Layout rows({count / kColumns, kColumns},
                      dnnl::memory::data_type::f32,
                      dnnl::memory::format_tag::ab);
    const auto bind = [&](int argument, const void *array) {
      call.arguments[argument] =
          dnnl::memory(rows, cpu(), const_cast<void *>(array));
    };
    call.primitive = create(rows);
    bind(DNNL_ARG_SRC_0, x);
    if (binary)
      bind(DNNL_ARG_SRC_1, y);
    bind(DNNL_ARG_DST, z);
  }
  call.primitive.execute(call.stream, call.arguments);
  call.stream.wait();
}

} // namespace

std::vector<Contender> oneDnnContenders() {
  omp_set_num_threads(1);
  return {
      {"add float", "oneDNN", run<add, true>},
      {"gelu float", "oneDNN", run<gelu>},
      {"softmax float", "oneDNN", run<softmax>},
  };
}

} // namespace bench
