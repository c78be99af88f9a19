//===- debug.h - Dumps, time stamps, metrics and watchpoints --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DEBUG_H
#define ASC_DEBUG_H

#include "abi/debug.h"
#include "print.h"
#include "shape.h"
#include "tensor.h"

namespace asc {
namespace detail {

#ifdef ASC_DUMP_IS_OFF
constexpr bool kDumps = false;
#else
constexpr bool kDumps = true;
#endif

#ifdef ASCENDC_TIME_STAMP_ON
constexpr bool kStampsTime = true;
#else
constexpr bool kStampsTime = false;
#endif

template <class Tensor>
void dump(const Tensor &tensor, int64_t desc, int64_t count,
          const ShapeInfo &info) {
  if (kDumps)
    op("dump_tensor", tensor, desc, count, info.rank(), info.shape(0),
       info.shape(1), info.shape(2), info.shape(3), info.shape(4),
       info.shape(5), info.shape(6), info.shape(7));
}

} // namespace detail

/// Prints a header that has the label `desc`, then the first `dump_size`
/// elements: as one list, or nested by `shape_info`. Any element type but
/// `int4b_t` and `double`; at most 2^24 elements.
template <class T>
ASC_BUILTIN void dump_tensor(const LocalTensor<T> &tensor, int64_t desc,
                             int64_t dump_size,
                             const ShapeInfo &shape_info = {}) {
  detail::dump(tensor, desc, dump_size, shape_info);
}

/// The same for global memory. If the tensor has a size, `dump_size` must not
/// exceed it.
template <class T>
ASC_BUILTIN void dump_tensor(const GlobalTensor<T> &tensor, int64_t desc,
                             int64_t dump_size,
                             const ShapeInfo &shape_info = {}) {
  const int64_t size = tensor.get_size();
  detail::require(!detail::kDumps || size == 0 || dump_size <= size,
                  "'dump_tensor' is asked for more elements than 'tensor' has");
  detail::dump(tensor, desc, dump_size, shape_info);
}

/// Dumps `dump_size` elements from element `count_off` on, labelled `index`.
/// Prints nothing if that element is past the tensor.
template <class T>
ASC_BUILTIN void dump_acc_chk_point(const LocalTensor<T> &tensor, int64_t index,
                                    int64_t count_off, int64_t dump_size) {
  if (static_cast<uint64_t>(count_off) <
      static_cast<uint64_t>(tensor.get_size()))
    dump_tensor(tensor[count_off], index, dump_size);
}

/// The same for global memory, where a tensor without a size has no end.
template <class T>
ASC_BUILTIN void dump_acc_chk_point(const GlobalTensor<T> &tensor,
                                    int64_t index, int64_t count_off,
                                    int64_t dump_size) {
  const int64_t size = tensor.get_size();
  if (count_off >= 0 && (size == 0 || count_off < size))
    dump_tensor(tensor[count_off], index, dump_size);
}

/// With `ASCENDC_TIME_STAMP_ON` defined, prints `desc_id`, the time and when
/// the block began, in ticks of 50 MHz. Otherwise it does nothing.
ASC_BUILTIN void print_time_stamp(int64_t desc_id) {
  if (detail::kStampsTime)
    detail::op("print_time_stamp", desc_id);
}

/// Begins a region whose time and ops the launch reports on stderr, and through
/// `last_metrics_report`. Inside a region it does nothing.
ASC_BUILTIN void metrics_prof_start() { detail::op("metrics_prof_start"); }

/// Ends the measured region, as the end of the kernel does too.
ASC_BUILTIN void metrics_prof_stop() { detail::op("metrics_prof_stop"); }

/// A watchpoint over the 32-byte blocks `(start_addr, end_addr]` of UB.
struct CheckLocalMemoryIAParam {
  /// Which of the four watchpoints to set, from 0.
  int64_t enable_bit = 0;
  int64_t start_addr = 0;
  int64_t end_addr = 0;
  bool is_scalar_read = false;
  bool is_scalar_write = false;
  bool is_vector_read = false;
  bool is_vector_write = false;
  bool is_mte_read = false;
  bool is_mte_write = false;
  /// False disarms the watchpoint.
  bool is_enable = false;
};

/// Sets a watchpoint. From then on, an op of a chosen kind that would touch one
/// of its blocks faults instead.
ASC_BUILTIN void
check_local_memory_ia(const CheckLocalMemoryIAParam &check_params) {
  using namespace asc_abi;
  const CheckLocalMemoryIAParam &p = check_params;
  const int64_t kinds =
      p.is_scalar_read * kScalarRead | p.is_scalar_write * kScalarWrite |
      p.is_vector_read * kVectorRead | p.is_vector_write * kVectorWrite |
      p.is_mte_read * kMteRead | p.is_mte_write * kMteWrite;
  detail::op("check_local_memory_ia", p.enable_bit, p.start_addr, p.end_addr,
             p.is_enable * kinds);
}

} // namespace asc

#endif // ASC_DEBUG_H
