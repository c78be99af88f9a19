// Numbers that kernels and hosts exchange, or size their memory by, are the
// vendor's for the 910B.
// RUN: %asc_cxx -Wall -Wextra -Werror %s -o %t && %t

#include "../exec/Inputs/Expect.h"
#include "kernel_operator.h"
#include "tiling/tiling_api.h"

using namespace AscendC;
using platform_ascendc::SocVersion;

template <size_t Bytes, class... Enums>
constexpr bool kTake = ((sizeof(Enums) == Bytes) && ...);

static_assert(kTake<1, TPosition, Hardware, HardEvent, RoundMode, CMPMODE,
                    SELMODE, MaskMode, ReduceOrder, TransposeType, BlockMode,
                    DeqScale, MemDsbT, CO2Layout, FmatrixMode>);
static_assert(kTake<4, matmul_tiling::TPosition, ReducePattern, TopKMode,
                    SortType, CumSumAlgorithm, EngineType, CacheMode>);
static_assert(kTake<8, CacheLine, DcciDst>);

static_assert(int(TPosition::SPM) == 12 && int(TPosition::C2PIPE2LOCAL) == 15 &&
              int(TPosition::MAX) == 16);
static_assert(int(matmul_tiling::TPosition::TSCM) == 13 &&
              int(matmul_tiling::TPosition::MAX) == 14);
static_assert(int(SocVersion::AS31XM1) == 5 &&
              int(SocVersion::ASCEND350) == 22);
static_assert(int(CacheMode::CACHE_MODE_DISABLE) == 0 &&
              int(HardEvent::MAX) == 35);

#define EXPECT_SIZES(LEAST, MOST, ...)                                         \
  __VA_ARGS__;                                                                 \
  EXPECT_EQ(least, LEAST);                                                     \
  EXPECT_EQ(most, MOST)

int main() {
  const platform_ascendc::PlatformAscendC platform(nullptr);
  const TensorShape row({1000}), matrix({17, 200}), column({17, 1});
  constexpr auto kAR = ReducePattern::AR, kRA = ReducePattern::RA;
  uint32_t most = 0, least = 0;
  EXPECT_SIZES(256, 4000, GetTanhMaxMinTmpSize(row, 4, false, most, least));
  EXPECT_SIZES(512, 8000, GetSinMaxMinTmpSize(row, 4, true, most, least));
  EXPECT_SIZES(6656, 52000, GetLgammaMaxMinTmpSize(row, 2, false, most, least));
  EXPECT_SIZES(0, 0, GetFloorMaxMinTmpSize(row, 4, false, most, least));
  EXPECT_SIZES(1024, 16000, GetExpMaxMinTmpSize(row, 2, false, most, least));
  EXPECT_SIZES(2048, 28256,
               GetPowerMaxMinTmpSize(row, row, false, 2, false, most, least));
  EXPECT_SIZES(8704, 8704,
               GetReduceSumMaxMinTmpSize(matrix, ge::DT_FLOAT, kAR, true, false,
                                         most, least));
  EXPECT_SIZES(6656, 6656,
               GetReduceMaxMaxMinTmpSize(matrix, ge::DT_FLOAT16, kRA, true,
                                         false, most, least));
  EXPECT_SIZES(256, 256,
               GetReduceProdMaxMinTmpSize(matrix, ge::DT_FLOAT, kAR, true, true,
                                          most, least));
  EXPECT_SIZES(19200, 38400,
               GetCumSumMaxMinTmpSize(matrix, 2, true, false, most, least));
  EXPECT_SIZES(14048, 14720,
               GetBroadCastMaxMinTmpSize(platform, column, matrix, 1, false,
                                         most, least));
  EXPECT_SIZES(5120, 5120,
               GetTopKMaxMinTmpSize(platform, 256, 3, false, false,
                                    TopKMode::TOPK_NORMAL, true, 4, most,
                                    least));
  EXPECT_SIZES(512, 27200,
               GetDropOutMaxMinTmpSize(matrix, 2, false, most, least));
  EXPECT_SIZES(1024, 218112, GetPadMaxMinTmpSize(matrix, 4, most, least));
}
