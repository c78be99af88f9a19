//===- MatmulHighLevel.cpp - A product by adv::Matmul ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Matmul.h"

#include <asc_builtins.h>

#include <stdexcept>

namespace {

using asc::CubeFormat;
using asc::TPosition;
using asc::host::DataType;

template <class T>
using Matrix = asc::adv::MatmulType<TPosition::GM, CubeFormat::ND, T>;

template <class T, class Sum>
[[asc::kernel, asc::cube]] void multiply(const T *a, const T *b, Sum *c,
                                         asc::adv::TCubeTiling tiling,
                                         bool byTile) {
  asc::TPipe pipe;
  asc::adv::Matmul<Matrix<T>, Matrix<T>, Matrix<Sum>> mm;
  asc::adv::register_matmul(pipe, nullptr, mm, tiling);
  mm.set_tensor_a(asc::GlobalTensor(a));
  mm.set_tensor_b(asc::GlobalTensor(b));
  if (byTile)
    while (mm.iterate())
      mm.get_tensor_c(asc::GlobalTensor(c));
  else
    mm.iterate_all(asc::GlobalTensor(c));
  mm.end();
}

template <class T, class Sum, bool ByTile>
void run(const void *a, const void *b, void *c, int64_t m, int64_t n,
         int64_t k) {
  constexpr bool kIsHalf = sizeof(T) == 2;
  const DataType input = kIsHalf ? DataType::DT_FLOAT16 : DataType::DT_INT8;
  asc::host::MatmulApiTiling search(asc::host::get_ascendc_platform());
  search.set_a_type(TPosition::GM, CubeFormat::ND, input);
  search.set_b_type(TPosition::GM, CubeFormat::ND, input);
  search.set_c_type(TPosition::GM, CubeFormat::ND,
                    kIsHalf ? DataType::DT_FLOAT : DataType::DT_INT32);
  search.set_shape(m, n, k);
  search.set_org_shape(m, n, k);
  asc::adv::TCubeTiling tiling;
  if (search.get_tiling(tiling) != 0)
    throw std::runtime_error("no tiling");
  asc::launch(multiply<T, Sum>, 1, static_cast<const T *>(a),
              static_cast<const T *>(b), static_cast<Sum *>(c), tiling, ByTile);
}

} // namespace

std::vector<bench::MatmulContender> bench::highLevelContenders() {
  return {{"asc iterate_all", Input::Half, run<asc::half, float, false>},
          {"asc iterate", Input::Half, run<asc::half, float, true>},
          {"asc iterate_all", Input::Int8, run<int8_t, int32_t, false>}};
}
