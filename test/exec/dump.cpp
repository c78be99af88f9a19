// The text of dumps and time stamps.
//
// RUN: %asc_cxx -DASCENDC_TIME_STAMP_ON -Wall -Wextra -Wpedantic -Werror %s -o %t
// RUN: %t | FileCheck %s --match-full-lines --strict-whitespace --check-prefixes=CHECK,CPU
// RUN: %asc_cxx -DASCENDC_DUMP=0 %s -o %t.off && %t.off | count 0
// RUN: %asc_checked -DASCENDC_TIME_STAMP_ON %s -o %t.checked
// RUN: %t.checked | FileCheck %s --match-full-lines --strict-whitespace --check-prefixes=CHECK,CPU
// RUN: %asc_device -DASCENDC_TIME_STAMP_ON %s -o %t.device
// RUN: %on_device %t.device | FileCheck %s --match-full-lines --strict-whitespace

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

[[asc::kernel]] void shapes(int64_t two) {
  const LocalTensor<float> tensor(TPosition::VECCALC, 64, 16);
  const float values[16] = {1, 2.5, -3, 4, 5, 6, 7, 8, 9};
  for (int i = 0; i < 16; ++i)
    tensor.set_value(i, values[i]);

  //      CHECK:DumpTensor: desc=7, addr=0x40, data_type=float32, position=UB, dump_size=4
  // CHECK-NEXT:shape is [2, 3], dumpSize is 4, data is not enough.
  // CHECK-NEXT:{{\[\[}}1.000000,2.500000,-3.000000],
  // CHECK-NEXT:[4.000000,-,-]]
  dump_tensor(tensor, 7, 4, ShapeInfo({2, 3}));
  // CHECK-NEXT:DumpTensor: desc=8, {{.*}}, dump_size=4
  // CHECK-NEXT:{{\[\[\[}}1.000000,2.500000]],
  // CHECK-NEXT:{{\[\[}}-3.000000,4.000000]]]
  dump_tensor(tensor, 8, 4, ShapeInfo({two, 1, two}));
  // CHECK-NEXT:DumpTensor: desc=9, {{.*}}, dump_size=3
  // CHECK-NEXT:shape is [2], dumpSize is 3, dumpSize is greater than shapeSize.
  // CHECK-NEXT:[1.000000,2.500000]
  dump_tensor(tensor, 9, 3, ShapeInfo({2}));

  dump_tensor(tensor, 10, two - 2);
  dump_acc_chk_point(tensor, 11, 16, 1);
  dump_acc_chk_point(tensor, 11, 12 * two, 1);
  // CHECK-NEXT:DumpTensor: desc=12, addr=0x60, data_type=float32, position=UB, dump_size=2
  // CHECK-NEXT:[9.000000, 0.000000]
  dump_acc_chk_point(tensor, 12, 8, 2);
}

template <class... Types>
[[asc::kernel]] void types(const uint8_t *bytes) {
  (dump_tensor(GlobalTensor(reinterpret_cast<const Types *>(bytes)), 0, 2),
   ...);
}

[[asc::kernel]] void global(const int16_t *data, int64_t offset,
                            int64_t count) {
  dump_acc_chk_point(GlobalTensor(data, 64), 1, offset, count);
}

[[asc::kernel]] void badShape(const int16_t *data, int64_t extent) {
  dump_tensor(GlobalTensor(data), 1, 1, ShapeInfo({extent, extent}));
}

[[asc::kernel]] void stamp(int64_t *times) {
  times[0] = get_system_cycle();
  print_time_stamp(65536);
  times[1] = get_system_cycle();
}

template <class... Arguments>
static void showFault(Arguments... arguments) {
  if (const auto error = try_launch(arguments...))
    std::puts(error->what());
}

int main() {
  launch(shapes, 1, 2);

  // CHECK-NEXT:{{.*}} data_type=bool, position=GM, dump_size=2
  // CHECK-NEXT:[0, 1]
  // CHECK-NEXT:{{.*}} data_type=int8, {{.*}}
  // CHECK-NEXT:[0, -64]
  // CHECK-NEXT:{{.*}} data_type=uint8, {{.*}}
  // CHECK-NEXT:[0, 192]
  // CHECK-NEXT:{{.*}} data_type=int16, {{.*}}
  // CHECK-NEXT:[-16384, -16512]
  // CHECK-NEXT:{{.*}} data_type=uint16, {{.*}}
  // CHECK-NEXT:[49152, 49024]
  // CHECK-NEXT:{{.*}} data_type=float16, {{.*}}
  // CHECK-NEXT:[-2.000000, -1.875000]
  // CHECK-NEXT:{{.*}} data_type=bfloat16, {{.*}}
  // CHECK-NEXT:[-2.000000, -1.000000]
  // CHECK-NEXT:{{.*}} data_type=int32, {{.*}}
  // CHECK-NEXT:[-1082081280, -1]
  // CHECK-NEXT:{{.*}} data_type=uint32, {{.*}}
  // CHECK-NEXT:[3212886016, 4294967295]
  // CHECK-NEXT:{{.*}} data_type=int64, {{.*}}
  // CHECK-NEXT:[-1082081280, 1]
  // CHECK-NEXT:{{.*}} data_type=uint64, {{.*}}
  // CHECK-NEXT:[18446744072627470336, 1]
  alignas(8)
      const uint8_t bytes[16] = {0, 0xc0, 0x80, 0xbf, 255, 255, 255, 255, 1};
  launch(types<bool, int8_t, uint8_t, int16_t, uint16_t, half, bfloat16,
               int32_t, uint32_t, int64_t, uint64_t>,
         1, bytes);

  int16_t data[64];
  for (int16_t i = 0; i < 64; ++i)
    data[i] = i;
  // CHECK-NEXT:DumpTensor: desc=1, addr=0x[[#%x,ADDRESS:]], data_type=int16, position=GM, dump_size=63
  // CHECK-NEXT:[1, 2, {{.*}}, 30, 31,{{ }}
  // CHECK-NEXT:32, {{.*}}, 60, 61,{{ }}
  // CHECK-NEXT:62, 63]
  launch(global, 1, data, 1, 63);
  launch(global, 1, data, 64, 1);

  // The rest are faults and times.
#ifdef ON_DEVICE
  return 0;
#endif
  // CPU-NEXT:{{.*}}dump.cpp:{{.*}} is asked for more elements than 'tensor' has
  showFault(global, 1, data, 1, 64);
  // CPU-NEXT:{{.*}}'dump_size' of 'dump_tensor' is -1, but {{.*}}
  showFault(global, 1, data, 1, -1);
  // CPU-NEXT:{{.*}}'tensor' of 'dump_tensor' is a null pointer
  showFault(global, 1, nullptr, 0, 1);
  // CPU-NEXT:{{.*}}an extent of a dump's shape is 0, but {{.*}}
  showFault(badShape, 1, data, 0);
  // CPU-NEXT:{{.*}}the size of a dump's shape is 10000000000, but {{.*}}
  showFault(badShape, 1, data, 100000);

  // CPU-NEXT:descId is 65536, rsv is 0, timeStamp is {{[1-9][0-9]*}}, pcPtr is {{[1-9][0-9]*}}, entry is {{[1-9][0-9]*}}.
  int64_t times[2];
  launch(stamp, 1, times);
#ifdef ASCENDC_TIME_STAMP_ON
  // CPU-NEXT:address [[#%x,ADDRESS]]
  std::printf("address %x\n", unsigned(reinterpret_cast<uintptr_t>(data + 1)));
#endif
  return times[0] > 0 && times[0] <= times[1] ? 0 : 1;
}
