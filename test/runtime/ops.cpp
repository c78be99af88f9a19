// The ops that the runtime implements.
//
// RUN: %clangxx %s %runtime -o %t && %t | FileCheck %s

#include "Inputs/HandWritten.h"

#include <cstring>

using namespace asc_abi;

static void dump(const uint8_t *bytes, int count) {
  for (int i = 0; i < count; ++i)
    std::printf(i % 32 == 31 || i == count - 1 ? "%02x\n" : "%02x", bytes[i]);
}

static void fillCmpMask(Core *core) {
  uint8_t *scratch = core->ub + kUbScratchOffset;
  std::memset(scratch, 0xee, 160);
  // CHECK: {{^(3412){8}$}}
  // CHECK-COUNT-2: {{^(3412){16}$}}
  // CHECK-NEXT: {{^(ee){32}$}}
  asc_rt_fill_cmp_mask(core, "a.cpp:1:2", ~int64_t{0xffff} | 0x1234, 2);
  dump(core->cmpMask, 16);
  dump(scratch, 96);

  // CHECK-NEXT: {{^(78563412){4}$}}
  // CHECK-COUNT-4: {{^(78563412){8}$}}
  // CHECK-NEXT: {{^(ee){32}$}}
  asc_rt_init_pipe(core, "a.cpp:1:2", 0);
  int64_t results[3];
  asc_rt_init_buffer(core, "a.cpp:1:2", kUbScratchOffset, "big", 11, results);
  asc_rt_fill_cmp_mask(core, "a.cpp:1:2", 0x12345678, 4);
  dump(core->cmpMask, 16);
  dump(scratch, 160);

  // CHECK-NEXT: a.cpp:3:4: out of local memory: this mode of select overwrites UB from offset 188416, but the kernel's buffers end at 188448
  // CHECK-NEXT: 'big' takes 188416 bytes
  // CHECK-NEXT: 'small' takes 32 bytes
  asc_rt_init_buffer(core, "a.cpp:1:2", 1, "small", 11, results);
  asc_rt_fill_cmp_mask(core, "a.cpp:3:4", 0, 4);
}

static void copyPadded(Core *core) {
  uint8_t source[64];
  for (uint8_t i = 0; i < 64; ++i)
    source[i] = i;
  auto copy = [&](int shown, ElementType type, auto... arguments) {
    std::memset(core->ub, 0xee, shown);
    asc_rt_data_copy_pad_in(core, "a.cpp:1:2", type, core->ub, source,
                            arguments...);
    dump(core->ub, shown);
  };

  // Without pads, each row's first element fills it.
  // CHECK-NEXT: {{^000102030405(0001){13}$}}
  // CHECK-NEXT: {{^(ee){32}$}}
  // CHECK-NEXT: {{^090a0b0c0d0e(090a){13}$}}
  // CHECK-NEXT: {{^ee$}}
  copy(97, ElementType::Half, 2, 6, 3, 1, 0, 0, 0xbbaa);

  // The right pad spills into another block.
  // CHECK-NEXT: {{^(aabbccdd){2}0001020304050607(aabbccdd){4}$}}
  // CHECK-NEXT: {{^(aabbccdd){8}$}}
  // CHECK-NEXT: {{^ee$}}
  copy(65, ElementType::Float, 1, 8, 0, 0, 2, 5, 0xddccbbaa);

  // CHECK-NEXT: {{^(ee){32}$}}
  // CHECK-NEXT: {{^(ee){32}$}}
  copy(32, ElementType::Int8, 1, 0, 0, 0, 1, 1, 0);
  copy(32, ElementType::Int8, 0, 8, 0, 0, 1, 1, 0);
  // CHECK-NEXT: ok
}

int main() {
  run(fillCmpMask);
  run(copyPadded);
}
