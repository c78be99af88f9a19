//===- group_barrier.h - A barrier between two groups of cores ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_GROUP_BARRIER_H
#define ASC_ASCENDC_LAYER_GROUP_BARRIER_H

#include "../../asc/data_copy.h"
#include "../../asc/transpose.h"
#include "scalar.h"
#include "sync.h"

namespace AscendC {

/// The pipe whose work a `GroupBarrier` waits for.
enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

/// The cores that `Wait` go on once all others have called `Arrive`. Each of
/// them has a row of the workspace, which starts as zeros, with two counters:
/// of all arrivals, and of all waits that have ended.
template <PipeMode Mode>
class GroupBarrier {
  static_assert(Mode == PipeMode::MTE3_MODE, "the 910B has only MTE3_MODE");

public:
  ASC_BUILTIN GroupBarrier(uint8_t *workspace, int64_t arriveSize,
                           int64_t waitSize)
      : counters(reinterpret_cast<int32_t *>(workspace)), arrivers(arriveSize),
        waiters(waitSize) {
    asc::detail::require((arrivers > 0) & (waiters > 0),
                         "each group of a GroupBarrier needs a core");
    if (asc::ascend_is_aic())
      return;
    getOne().set_value(0, 1);
    detail::handOver<HardEvent::S_MTE3>();
  }

  ASC_BUILTIN void Arrive(int64_t arriveIndex) {
    if (asc::ascend_is_aic())
      return;
    if (rounds > 0)
      await(arriveIndex, kWaits, rounds * waiters);
    count(kArrivals, waiters);
    ++rounds;
    hasArrived = true;
  }

  ASC_BUILTIN void Wait(int64_t waitIndex) {
    if (asc::ascend_is_aic())
      return;
    rounds += !hasArrived;
    hasArrived = false;
    await(waitIndex, kArrivals, rounds * arrivers);
    count(kWaits, arrivers);
  }

  uint64_t GetWorkspaceLen() const {
    return Std::max(arrivers, waiters) * kRow * sizeof(int32_t);
  }

private:
  /// In counters.
  static constexpr int64_t kRow = 128, kArrivals = 0, kWaits = 16;

  /// In the end of UB, which `PopStackBuffer` leaves out.
  static auto getOne() {
    return asc::detail::tensorAt<int32_t>(TOTAL_UB_SIZE - ONE_BLK_SIZE);
  }

  void await(int64_t row, int64_t counter, int64_t total) const {
    while (ReadGmByPassDCache(counters + (row * kRow) + counter) < total) {
    }
  }

  void count(int64_t counter, int64_t rows) const {
    asc::pipe_barrier(asc::PipeID::PIPE_MTE3);
    asc::set_atomic_add<int32_t>();
    for (int64_t row = 0; row < rows; ++row)
      asc::data_copy_pad(asc::GlobalTensor(counters + (row * kRow) + counter),
                         getOne(), {1, sizeof(int32_t)});
    asc::set_atomic_none();
  }

  int32_t *counters;
  int64_t arrivers, waiters, rounds = 0;
  bool hasArrived = false;
};

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_GROUP_BARRIER_H
