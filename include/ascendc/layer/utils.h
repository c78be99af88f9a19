//===- utils.h - The vendor's own helpers that kernels use ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_UTILS_H
#define ASC_ASCENDC_LAYER_UTILS_H

#include "../../asc/gather.h"
#include "arguments.h"
#include "system.h"

#ifndef likely
#define likely(x) __builtin_expect(!!(x), 1)
#endif
#ifndef unlikely
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif

namespace AscendC {

struct AscendCUtils {
  static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * 8; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetDefaultBlockNum() { return DEFAULT_BLK_NUM; }

  static constexpr int32_t GetC0Count(int32_t elementBytes) {
    return DEFAULT_C0_SIZE / elementBytes;
  }

  ASC_BUILTIN static int64_t GetRsvdCnt() {
    return asc::get_gather_mask_remain_count();
  }

  /// 1 lets floats overflow to infinity.
  ASC_BUILTIN static void SetOverflow(uint64_t ctrlValue) {
    SetSaturationFlag<SaturationMode::FLOAT>(ctrlValue != 1);
  }

  template <class T, bool IsSetMask = true>
  ASC_BUILTIN static void SetMask(uint64_t maskHigh, uint64_t maskLow) {
    if constexpr (IsSetMask)
      SetVectorMask<T>(maskHigh, maskLow);
  }

  template <class T, bool IsSetMask = true>
  ASC_BUILTIN static void SetMask(int64_t len) {
    if constexpr (IsSetMask)
      SetVectorMask<T>(len);
  }

  template <class T = void>
  ASC_BUILTIN static void SetMaskCount() {
    asc::set_mask_count();
  }

  template <class T = void>
  ASC_BUILTIN static void SetMaskNorm() {
    asc::set_mask_norm();
  }

  template <class T = void>
  ASC_BUILTIN static void ResetMask() {
    asc::reset_mask();
  }
};

// These tell the vendor's own bounds checks of more memory. The checker needs
// no telling.
template <class T>
void OOMCheckAddrRange(T *, uint64_t) {}
template <class T>
void OOMCheckTensorListRange(T *, int) {}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_UTILS_H
