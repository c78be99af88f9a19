//===- platform.h - What the chip has -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_PLATFORM_H
#define ASC_HOST_PLATFORM_H

#include "asc/abi/memories.h"

namespace asc::host {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, UB = 5, FB = 7, BT };

/// The Ascend 910B, as tilings see it.
class PlatformAscendC {
public:
  constexpr int64_t get_core_num_aic() const { return asc_abi::kCubeCores; }
  constexpr int64_t get_core_num_aiv() const { return asc_abi::kVectorCores; }
  /// The vector cores.
  constexpr int64_t get_core_num() const { return get_core_num_aiv(); }

  /// The bytes of a core's memory, less the 256 of L1 and of UB that the
  /// vendor's library keeps.
  constexpr int64_t get_core_mem_size(CoreMemType mem_type) const {
    using asc_abi::Memory;
    switch (mem_type) {
    case CoreMemType::L0_A:
      return getInfo(Memory::L0A).bytes;
    case CoreMemType::L0_B:
      return getInfo(Memory::L0B).bytes;
    case CoreMemType::L0_C:
      return getInfo(Memory::L0C).bytes;
    case CoreMemType::L1:
      return getInfo(Memory::L1).bytes - 256;
    case CoreMemType::UB:
      return getInfo(Memory::Ub).bytes - 256;
    case CoreMemType::FB:
      return getInfo(Memory::FixBuffer).bytes;
    case CoreMemType::BT:
      return getInfo(Memory::BiasTable).bytes;
    }
    return 0;
  }

  /// The bytes of the workspace that `adv::register_matmul` takes.
  constexpr int64_t get_lib_api_work_space_size() const { return 16 << 20; }

  /// The blocks to launch for `slice_num` shares, one for each vector core, of
  /// a kernel that uses that many cores of each kind. 0 if they are too few.
  constexpr int64_t calc_tsch_num_blocks(int64_t slice_num,
                                         int64_t aic_core_num,
                                         int64_t aiv_core_num) const {
    if (aic_core_num <= 0 || aic_core_num > aiv_core_num)
      return slice_num;
    const int64_t ratio = aiv_core_num / aic_core_num;
    const int64_t blocks = (slice_num + ratio - 1) / ratio;
    return ratio == 2 && blocks > aic_core_num ? 0 : blocks;
  }
};

struct PlatformAscendCManager {
  /// There is one chip, whatever `soc_version` says.
  static constexpr PlatformAscendC
  get_instance([[maybe_unused]] const char *soc_version = nullptr) {
    return {};
  }
};

constexpr PlatformAscendC get_ascendc_platform() { return {}; }

} // namespace asc::host

#endif // ASC_HOST_PLATFORM_H
