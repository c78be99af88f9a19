// Offsets, patterns and addresses that come from data are checked when they are
// used: the last good value passes, and the first bad one is a fault.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>

using namespace asc;

constexpr int64_t kUbBytes = 192 * 1024;

/// Three tensors of 64 words. `offsets[3]` is `offset`, and the rest is zeros.
struct Operands {
  explicit Operands(int64_t offset) {
    duplicate(src, 0, 64);
    duplicate(offsets, 0, 64);
    offsets.set_value(3, offset);
  }

  LocalTensorAuto<uint32_t> dst{64}, src{64}, offsets{64};
};

[[asc::kernel]] void gatherAt(int64_t offset) {
  const Operands all(offset);
  gather(all.dst, all.src, all.offsets, 4, 64);
}

[[asc::kernel]] void gatherbAt(int64_t offset) {
  const Operands all(offset);
  gatherb(all.dst, all.src, all.offsets, 1, {});
}

[[asc::kernel]] void keepBits(int64_t bits) {
  const Operands all(0);
  all.offsets.set_value(0, bits);
  gather_mask(all.dst[56], all.src, all.offsets, false, 0, {});
}

[[asc::kernel]] void keepPattern(int64_t pattern) {
  const Operands all(0);
  gather_mask(all.dst, all.src, pattern, false, 0, {});
}

[[asc::kernel]] void transposeTo(int64_t address) {
  uint64_t dst[16], src[16];
  for (int i = 0; i < 16; ++i) {
    src[i] = 32 * i;
    dst[i] = 512 + 32 * i;
  }
  dst[9] = address;
  trans_data_to_5hd<half>(dst, src, {});
}

[[asc::kernel]] void mergeInto(int64_t length) {
  const LocalTensor<float> lists(TPosition::VECCALC, 0, 64);
  const LocalTensor<float> dst(TPosition::VECCALC, kUbBytes - 64, 16);
  duplicate(lists, 0, 64);
  mrg_sort(dst, {lists, lists[32]}, {{4, length}, false, 3});
}

static void check(void (*kernel)(int64_t), int64_t good, int64_t bad,
                  const char *text) {
  launch(kernel, 1, good);
  const auto error = try_launch(kernel, 1, bad);
  EXPECT(error.has_value());
  std::puts(error->what());
  EXPECT(std::strstr(error->what(), "reorder-faults.cpp:"));
  EXPECT(std::strstr(error->what(), text));
}

int main() {
  check(gatherAt, 248, 252,
        "out of bounds: offset 3 of 'gather' leads to byte 256 of a source "
        "that has 256");
  check(gatherAt, -4, -8, "leads to byte 4294967292");
  check(gatherAt, 4, 2, "byte 6, which is no multiple of 4");
  check(gatherbAt, 224, 256, "out of bounds: offset 3 of 'gatherb'");
  check(gatherbAt, 32, 16, "byte 16, which is no multiple of 32");
  check(keepBits, 0xff, 0x1ff, "keeps more than the 32 bytes of 'dst'");
  check(keepPattern, 7, 8, "'src1_pattern' of 'gather_mask' is 8");
  check(transposeTo, kUbBytes - 32, kUbBytes, "'dst9' of 'trans_data_to_5hd'");
  check(transposeTo, 1024, -32, "out of bounds");
  check(mergeInto, 4, 5, "out of bounds: 'dst' of 'mrg_sort'");
  check(mergeInto, 0, -1, "'length2' of 'mrg_sort' is -1");
}
