// The unallocated part of UB lies above all that the kernel owns.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>

constexpr int64_t kStackEnd = 192 * 1024 - 128;
constexpr int64_t kScratchEnd = 184 * 1024;

struct Sight {
  int64_t stackStart, stackCount, scratchStart, scratchBytes;
};

static Sight look() {
  const auto stack = asc::pop_stack_buffer<float>();
  const auto scratch = asc::detail::freeScratch();
  return {int64_t(stack.get_phy_addr()), stack.get_size(),
          int64_t(scratch.get_phy_addr()), scratch.get_size()};
}

[[asc::kernel]] void survey(int64_t bytes, Sight *sights) {
  const asc::LocalTensorAuto<float> automatic(64);
  sights[0] = look();
  asc::TPipe pipe;
  asc::TBuf buffer;
  pipe.init_buffer(buffer, bytes);
  sights[1] = look();
  pipe.reset();
  sights[2] = look();
  pipe.destroy();
  sights[3] = look();
}

int main() {
  Sight sights[4];
  for (const int64_t bytes : {1024, 185 * 1024}) {
    asc::launch(survey, 1, bytes, sights);
    for (int i = 0; i < 4; ++i) {
      const int64_t start = 256 + (i == 1 ? bytes : 0);
      EXPECT_EQ(sights[i].stackStart, start);
      EXPECT_EQ(sights[i].stackCount * 4, kStackEnd - start);
      EXPECT_EQ(sights[i].scratchStart, start);
      EXPECT_EQ(sights[i].scratchBytes,
                start < kScratchEnd ? kScratchEnd - start : 0);
    }
  }
  if (kOnDevice)
    return 0;
  const auto error = asc::try_launch(survey, 1, kStackEnd - 256, sights);
  EXPECT(error && std::strstr(error->what(), "finds UB full"));
}
