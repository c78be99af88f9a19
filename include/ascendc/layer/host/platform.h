//===- platform.h - What the chip has -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_HOST_PLATFORM_H
#define ASC_ASCENDC_LAYER_HOST_PLATFORM_H

#include "../../../asc/host/platform.h"

#include <stdint.h>

namespace fe {
class PlatFormInfos;
} // namespace fe

enum class NpuArch : uint32_t {
  DAV_1001 = 1001,
  DAV_2002 = 2002,
  DAV_2201 = 2201,
  DAV_3002 = 3002,
  DAV_3102 = 3102,
  DAV_3510 = 3510,
  DAV_5102 = 5102,
  DAV_RESV = 0xFFFF,
};

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  // As in the vendor's header, the numbers go on from the name before.
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize {
  RESERVED_SIZE_8K,
  RESERVED_SIZE_16K,
  RESERVED_SIZE_32K,
};

/// The Ascend 910B. Converts to its twin, which tilings take.
class PlatformAscendC : public asc::host::PlatformAscendC {
public:
  explicit PlatformAscendC(fe::PlatFormInfos *) {}

  uint32_t GetCoreNum() const { return get_core_num(); }
  uint32_t GetCoreNumAic() const { return get_core_num_aic(); }
  uint32_t GetCoreNumAiv() const { return get_core_num_aiv(); }
  /// Only the 310P has cores of this third kind.
  uint32_t GetCoreNumVector() const { return 0; }
  SocVersion GetSocVersion() const { return SocVersion::ASCEND910B; }
  NpuArch GetCurNpuArch() const { return NpuArch::DAV_2201; }

  uint32_t GetLibApiWorkSpaceSize() const {
    return get_lib_api_work_space_size();
  }

  uint32_t GetResCubeGroupWorkSpaceSize() const { return 1 << 20; }
  uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }

  uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                             uint32_t aivCoreNum) const {
    return calc_tsch_num_blocks(sliceNum, aicCoreNum, aivCoreNum);
  }
  uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum,
                            uint32_t aivCoreNum) const {
    return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
  }

  void GetCoreMemSize(CoreMemType memType, uint64_t &size) const {
    if (memType == CoreMemType::L2)
      size = uint64_t{192} << 20;
    else if (memType == CoreMemType::HBM)
      size = uint64_t{64} << 30;
    else
      size = get_core_mem_size(static_cast<asc::host::CoreMemType>(memType));
    if (memType == CoreMemType::UB)
      size -= reservedUbBytes;
  }

  /// Lowers the size of UB that `GetCoreMemSize` gives. The last call counts.
  void ReserveLocalMemory(ReservedSize size) {
    reservedUbBytes = uint64_t{8192} << static_cast<int>(size);
  }

private:
  uint64_t reservedUbBytes = 0;
};

struct PlatformAscendCManager {
  /// There is one chip, whatever `socVersion` says.
  static PlatformAscendC *
  GetInstance([[maybe_unused]] const char *socVersion = nullptr) {
    static PlatformAscendC platform(nullptr);
    return &platform;
  }
};

} // namespace platform_ascendc

#endif // ASC_ASCENDC_LAYER_HOST_PLATFORM_H
