//===- reduce.h - Reductions ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A reduction over no lanes writes nothing. `shared_tmp_buffer` is scratch,
// whose contents are unspecified afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_REDUCE_H
#define ASC_REDUCE_H

#include "mask.h"
#include "tensor.h"

namespace asc {

/// Sums `count` elements into `dst[0]`: a tree of adjacent pairs within each
/// repeat, then the repeats one after another.
template <class T>
ASC_BUILTIN void
reduce_sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
           const LocalTensor<T> &shared_tmp_buffer, int64_t count) {
  detail::op("reduce_sum", dst, src, shared_tmp_buffer, detail::count(count));
}

/// Sums the enabled lanes into `dst[0]`: a tree of adjacent pairs within each
/// repeat, and another over the repeats. The scratch needs an element a repeat.
template <class T>
ASC_BUILTIN void
reduce_sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
           const LocalTensor<T> &shared_tmp_buffer, LaneMask mask,
           int64_t repeat_time, int64_t src_rep_stride) {
  detail::setMask(mask);
  detail::op("reduce_sum", dst, src, shared_tmp_buffer,
             detail::repeats(repeat_time, 1, src_rep_stride));
}

/// Writes the greatest of `count` elements to `dst[0]`, and with `cal_index`
/// the bits of its lowest index to `dst[1]`. NaN is the greatest of all.
template <class T>
ASC_BUILTIN void reduce_max(const LocalTensor<T> &dst,
                            const LocalTensor<T> &src,
                            const LocalTensor<T> &shared_tmp_buffer,
                            int64_t count, bool cal_index = false) {
  detail::op("reduce_max", dst, src, shared_tmp_buffer, cal_index,
             detail::count(count));
}

/// As the count form, over the enabled lanes. The index counts lanes, enabled
/// or not. The scratch needs two elements a repeat.
template <class T>
ASC_BUILTIN void reduce_max(const LocalTensor<T> &dst,
                            const LocalTensor<T> &src,
                            const LocalTensor<T> &shared_tmp_buffer,
                            LaneMask mask, int64_t repeat_time,
                            int64_t src_rep_stride, bool cal_index = false) {
  detail::setMask(mask);
  detail::op("reduce_max", dst, src, shared_tmp_buffer, cal_index,
             detail::repeats(repeat_time, 1, src_rep_stride));
}

} // namespace asc

#endif // ASC_REDUCE_H
