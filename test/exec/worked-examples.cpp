// Masks, comparisons and selections give the bytes that the device documents.
//
// RUN: %asc_cxx -O2 %s -o %t && %t | FileCheck %s --match-full-lines
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked | FileCheck %s --match-full-lines
// RUN: %asc_device %s -o %t.device
// RUN: %on_device %t.device | FileCheck %s --match-full-lines

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <vector>

using asc::CMPMODE;
using asc::half;
using asc::LocalTensorAuto;
using asc::SelMode;

constexpr int kBytes = 512;
constexpr uint8_t kUntouched = 0xee;

template <typename T>
void load(const asc::LocalTensor<T> &tensor, const T *data) {
  asc::data_copy(tensor, asc::GlobalTensor(data, tensor.get_size()),
                 tensor.get_size());
}

/// A destination that starts as a copy of `bytes` and is copied back to them.
class Output {
public:
  explicit Output(uint8_t *bytes) : global(bytes, kBytes), local(kBytes) {
    asc::data_copy(local, global, kBytes);
  }
  ~Output() { asc::data_copy(global, local, kBytes); }

  template <typename T>
  asc::LocalTensor<T> as() const {
    return local.reinterpret_as<T>();
  }

private:
  asc::GlobalTensor<uint8_t> global;
  LocalTensorAuto<uint8_t> local;
};

/// Prints each run of changed elements of `width` bytes as `offset:hex*count`.
template <typename Kernel, typename... Args>
void show(const char *title, int width, Kernel kernel, Args... args) {
  std::vector<uint8_t> bytes(kBytes, kUntouched);
  asc::launch(kernel, 1, bytes.data(), args...);
  const std::vector<uint8_t> untouched(width, kUntouched);
  const auto at = [&](int offset) {
    return std::vector<uint8_t>(bytes.begin() + offset,
                                bytes.begin() + offset + width);
  };
  std::printf("%s:", title);
  for (int start = 0, end = 0; start < kBytes; start = end) {
    while (end < kBytes && at(end) == at(start))
      end += width;
    if (at(start) == untouched)
      continue;
    std::printf(" %d:", start);
    for (uint8_t byte : at(start))
      std::printf("%02x", byte);
    if (end - start > width)
      std::printf("*%d", (end - start) / width);
  }
  std::printf("\n");
}

// CHECK: bit mask: 0:3412 32:3412 64:3412 96:3412 258:3412 290:3412
[[asc::kernel]] void bitMask(uint8_t *bytes) {
  const Output out(bytes);
  const uint64_t mask[2] = {0x10001, 0x2};
  asc::duplicate(out.as<uint16_t>(), 0x1234, mask, 2, 2, 1);
}

// CHECK-NEXT: counter mode: 0:0000803f*64 320:0000803f*2
[[asc::kernel]] void counterMode(uint8_t *bytes) {
  const Output out(bytes);
  asc::set_mask_count();
  asc::set_vector_mask<float>(66, asc::MaskMode::COUNTER);
  asc::duplicate(out.as<float>(), 1.0f, 0, 1, 1, 10, false);
  asc::set_mask_norm();
  asc::reset_mask();
}

// CHECK-NEXT: ignored mask: 0:ff*8 8:07 9:00*7
[[asc::kernel]] void ignoredMask(uint8_t *bytes, const half *ramp) {
  const Output out(bytes);
  LocalTensorAuto<half> src(128);
  load(src, ramp);
  asc::compare_scalar(out.as<uint8_t>(), src, 67, CMPMODE::LT, 8, 1,
                      asc::UnaryRepeatParams{});
}

// CHECK-NEXT: EQ: 0:0c 1:ff*7
// CHECK-NEXT: NE: 0:b0 1:00*7
// CHECK-NEXT: LT: 0:90 1:00*7
// CHECK-NEXT: LE: 0:9c 1:ff*7
// CHECK-NEXT: GT: 0:20 1:00*7
// CHECK-NEXT: GE: 0:2c 1:ff*7
template <CMPMODE mode>
[[asc::kernel]] void specialValues(uint8_t *bytes, const float *x,
                                   const float *y) {
  const Output out(bytes);
  LocalTensorAuto<float> a(64), b(64);
  load(a, x);
  load(b, y);
  asc::compare(out.as<uint8_t>(), a, b, mode, 64);
}

// CHECK-NEXT: kept bits: 0:1f 1:a0 2:aa*14
[[asc::kernel]] void keptBits(uint8_t *bytes, const half *ramp) {
  const Output out(bytes);
  LocalTensorAuto<uint16_t> initial(16);
  LocalTensorAuto<half> a(128), fives(128);
  load(a, ramp);
  asc::duplicate(fives, 5, 128);
  asc::duplicate(initial, 0xaaaa, 16);
  asc::set_cmp_mask(initial);
  asc::compare(a, fives, CMPMODE::LT, 12, asc::BinaryRepeatParams{});
  asc::get_cmp_mask(out.as<uint8_t>());
}

// CHECK-NEXT: mode 0: 0:0000803f 4:000000c0 8:0000803f 12:000000c0*61 256:0000803f 260:000000c0 264:0000803f
// CHECK-NEXT: mode 2: 0:0000803f 4:000000c0 8:0000803f 12:000000c0*62 260:0000803f 264:000000c0
template <SelMode mode>
[[asc::kernel]] void selectTensors(uint8_t *bytes, const uint8_t *bits) {
  const Output out(bytes);
  LocalTensorAuto<uint8_t> selector(32);
  LocalTensorAuto<float> a(128), b(128);
  load(selector, bits);
  asc::duplicate(a, 1.0f, 128);
  asc::duplicate(b, -2.0f, 128);
  asc::select(out.as<float>(), selector, a, b, mode, 67);
}

// CHECK-NEXT: mode 1: 0:00bc 2:0040 6:00bc
[[asc::kernel]] void selectScalar(uint8_t *bytes, const uint8_t *bits,
                                  const half *x) {
  const Output out(bytes);
  LocalTensorAuto<uint8_t> selector(32);
  LocalTensorAuto<half> a(16);
  load(selector, bits);
  load(a, x);
  const uint64_t mask[2] = {0xb, 0};
  asc::select(out.as<half>(), selector, a, -1, SelMode::VSEL_TENSOR_SCALAR_MODE,
              mask, 1, asc::BinaryRepeatParams{});
}

int main() {
  half ramp[128];
  for (int i = 0; i < 128; ++i)
    ramp[i] = i;
  const float x[64] = {NAN, 1, 0, INFINITY, 1, 2, NAN, -INFINITY};
  const float y[64] = {1, NAN, -0.0f, INFINITY, 2, 1, NAN, 0};
  const uint8_t twoRepeats[32] = {0x05, 0, 0, 0, 0, 0, 0, 0, 0x02};
  const uint8_t middleLanes[32] = {0x06};

  show("bit mask", 2, bitMask);
  show("counter mode", 4, counterMode);
  show("ignored mask", 1, ignoredMask, ramp);
  show("EQ", 1, specialValues<CMPMODE::EQ>, x, y);
  show("NE", 1, specialValues<CMPMODE::NE>, x, y);
  show("LT", 1, specialValues<CMPMODE::LT>, x, y);
  show("LE", 1, specialValues<CMPMODE::LE>, x, y);
  show("GT", 1, specialValues<CMPMODE::GT>, x, y);
  show("GE", 1, specialValues<CMPMODE::GE>, x, y);
  show("kept bits", 1, keptBits, ramp);
  show("mode 0", 4, selectTensors<SelMode::VSEL_CMPMASK_SPR>, twoRepeats);
  show("mode 2", 4, selectTensors<SelMode::VSEL_TENSOR_TENSOR_MODE>,
       twoRepeats);
  show("mode 1", 2, selectScalar, middleLanes, ramp + 1);
}
