// Kernels keep subnormals and round to even whatever mode the host is in.
//
// RUN: %asc_cxx -O2 %s -o %t && %t && env ASC_THREADS=1 %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cfenv>
#include <vector>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

static void flushSubnormals() {
#if defined(__x86_64__)
  // Flush results, and take inputs as zero.
  _mm_setcsr(_mm_getcsr() | 0x8040);
#else
  __builtin_arm_wsr64("fpcr", __builtin_arm_rsr64("fpcr") | 1 << 24);
#endif
}

static bool hostFlushes() {
  volatile float least = 0x1p-126f;
  return __builtin_bit_cast(uint32_t, least * 0.5f) == 0;
}

constexpr int kBlocks = 16, kTile = 64;

[[asc::kernel]] void halve(uint32_t *bits, float half, int divisor) {
  const asc::GlobalTensor global(
      reinterpret_cast<float *>(bits) + asc::get_block_idx() * kTile, kTile);
  asc::LocalTensorAuto<float> tile(kTile);
  asc::data_copy(tile, global, kTile);
  const float scalar = tile.get_value(0) * half;
  asc::muls(tile, tile, half, kTile / divisor);
  tile.set_value(0, scalar);
  asc::data_copy(global, tile, kTile);
}

/// Five times the least subnormal halves to a tie, which goes down to two.
template <typename Launch>
void check(Launch launch) {
  std::vector<uint32_t> bits(kBlocks * kTile, 5);
  launch(bits.data());
  for (uint32_t element : bits)
    EXPECT_EQ(element, 2);
  EXPECT(hostFlushes());
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
}

int main() {
  // Threads that the runtime starts from now on inherit this mode.
  flushSubnormals();
  std::fesetround(FE_UPWARD);

  check([](uint32_t *bits) { asc::launch(halve, kBlocks, bits, 0.5f, 1); });
  check([](uint32_t *bits) {
    asc::Stream stream;
    stream.launch(halve, kBlocks, bits, 0.5f, 1);
    stream.synchronize();
  });

  // A fault must restore the host's mode too.
  uint32_t bits[kTile] = {};
  EXPECT(asc::try_launch(halve, 1, bits, 0.5f, 0).has_value());
  EXPECT(hostFlushes());
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
}
