// Where the `adv` math calls find scratch, and what happens without enough.
//
// RUN: %asc_cxx -O0 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <string>

constexpr int64_t kCount = 200;

/// Leaves `spare` bytes of UB free, between its buffers and `select`'s area.
constexpr int kFreeLine = __LINE__ + 8;
[[asc::kernel]] void inFreeUb(float *data, int64_t spare, int64_t count) {
  asc::TPipe pipe;
  asc::TBuf<asc::TPosition::VECCALC> buffer;
  pipe.init_buffer(buffer, 184 * 1024 - spare);
  const auto all = buffer.get<float>();
  const auto last = all[all.get_size() - kCount];
  asc::data_copy(last, asc::GlobalTensor(data), kCount);
  asc::adv::frac(last, last, count);
  // Needs no scratch.
  asc::adv::ceil(last[8], last[8], 8);
  asc::data_copy(asc::GlobalTensor(data), last, kCount);
}

[[asc::kernel]] void placedByAddress(float *data) {
  const asc::LocalTensor<float> first(asc::TPosition::VECCALC, 0, kCount);
  asc::data_copy(first, asc::GlobalTensor(data), kCount);
  asc::adv::frac(first, first);
  asc::data_copy(asc::GlobalTensor(data), first, kCount);
}

/// The scratch must be below the tensor that is placed where free UB ends.
[[asc::kernel]] void placedAtTop(float *data, int64_t address) {
  const asc::LocalTensor<float> top(asc::TPosition::VECCALC, address, kCount);
  const asc::LocalTensorAuto<float> other(kCount);
  asc::data_copy(top, asc::GlobalTensor(data), kCount);
  asc::duplicate(other, 7.5, kCount);
  asc::adv::sin(other, other);
  asc::data_copy(asc::GlobalTensor(data), top, kCount);
}

[[asc::kernel]] void configured(int8_t *result) {
  const asc::LocalTensorAuto<float> source(256);
  const asc::LocalTensorAuto<int8_t> bytes(256);
  asc::duplicate(source, 3, 256);
  asc::adv::quant(bytes, source, 2, 1);
  asc::adv::quant(bytes, source, 100, 0, 256, {}, false, {96, 0, 0, 256});
  asc::data_copy(asc::GlobalTensor(result), bytes, 256);
}

static bool says(const std::optional<asc::Error> &error, const char *text) {
  const std::string message = error ? error->what() : "";
  const std::string line = "math-scratch.cpp:" + std::to_string(kFreeLine);
  return message.find(text) != std::string::npos &&
         message.find(line) != std::string::npos;
}

int main() {
  float data[kCount];
  for (int i = 0; i < kCount; ++i)
    data[i] = i + 0.25f;
  EXPECT(says(asc::try_launch(inFreeUb, 1, data, 224, kCount),
              kOnDevice ? "trap" : "too little"));
  if (!kOnDevice) {
    EXPECT(says(asc::try_launch(inFreeUb, 1, data, 256, -1), "negative"));
    EXPECT(says(asc::try_launch(inFreeUb, 1, data, 256, int64_t{1} << 62),
                "out of bounds"));
  }
  asc::launch(inFreeUb, 1, data, 256, kCount);
  for (int i = 0; i < kCount; ++i)
    EXPECT_EQ(data[i], i / 8 == 1 ? 1 : 0.25);

  asc::launch(placedByAddress, 1, data);
  asc::launch(placedAtTop, 1, data, (184 * 1024) - (4 * kCount));
  for (int i = 0; i < kCount; ++i)
    EXPECT_EQ(data[i], i / 8 == 1 ? 0 : 0.25);

  int8_t bytes[256];
  asc::launch(configured, 1, bytes);
  for (int i = 0; i < 256; ++i)
    EXPECT_EQ(bytes[i], i < 96 ? 127 : 7);
}
