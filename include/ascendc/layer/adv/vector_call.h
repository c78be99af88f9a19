//===- vector_call.h - A high-level call on the vector core ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_VECTOR_CALL_H
#define ASC_ASCENDC_LAYER_ADV_VECTOR_CALL_H

#include "../../../asc/adv/detail/chunks.h"
#include "../../../asc/adv/rows.h"
#include "../sync.h"

namespace AscendC::detail {

using asc::detail::OptionalScratch;
template <class T>
using Tensor = asc::LocalTensor<T>;
using Floats = Tensor<float>;

template <class T>
inline constexpr int64_t kPerBlock = ONE_BLK_SIZE / sizeof(T);

/// `count` elements, rounded up to whole blocks.
template <class T>
constexpr int64_t inWholeBlocks(int64_t count) {
  return (count + kPerBlock<T> - 1) & -kPerBlock<T>;
}

/// Runs `body` as one vector op, which a cube core skips. The vendor's calls
/// have barriers inside, on which kernels rely.
template <class Body>
void asVectorOp(const Body &body) {
  if (asc::ascend_is_aic())
    return;
  const asc::detail::LibraryCall call;
  asc::pipe_barrier(asc::PipeID::PIPE_V);
  asc::set_mask_norm();
  body();
  asc::set_mask_norm();
  asc::reset_mask();
  asc::pipe_barrier(asc::PipeID::PIPE_V);
}

/// The same for a `body` that touches single elements, which the caller has
/// made ready for the vector unit only.
template <class Body>
void asVectorOpWithScalars(const Body &body) {
  asVectorOp([&] {
    handOver<HardEvent::V_S>();
    body();
  });
}

} // namespace AscendC::detail

#endif // ASC_ASCENDC_LAYER_ADV_VECTOR_CALL_H
