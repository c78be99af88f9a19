// Where the vendor's code does other than its reference says, calls of Ascend C
// do what the code does, or are refused.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked 2>&1 | FileCheck %s
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "../exec/Inputs/Outcome.h"
#include "kernel_operator.h"

#include <numeric>

using namespace AscendC;

template <class T>
static LocalTensor<T> at(int64_t bytes, int64_t count) {
  return LocalTensor<T>(TPosition::VECCALC, bytes, count);
}

template <class T>
static GlobalTensor<T> view(T *data) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(data);
  return tensor;
}

enum class Reduction { Count, Tail, Rounds, Indexed, Sum };

/// Writes the bits of MASK that a reduction of floats leaves.
[[asc::kernel]] void maskAfter(int64_t *out, Reduction which) {
  const auto x = at<float>(0, 4096), work = at<float>(16384, 256),
             lanes = at<float>(20480, 64);
  Duplicate(x, 1, 4096);
  Duplicate(lanes, 0, 64);
  if (which == Reduction::Count)
    ReduceMax(work, x, work, 5);
  else if (which == Reduction::Tail)
    ReduceMin(work, x, work, 100);
  else if (which == Reduction::Sum)
    ReduceSum(work, x, work, 64, 6, 8);
  else
    ReduceMax(work, x, work, 64, 3, 8, which == Reduction::Indexed);
  Duplicate<float, false>(lanes, 1, MASK_PLACEHOLDER, 1, 1, 8);
  *out = 0;
  for (int lane = 0; lane < 63; ++lane)
    *out |= int64_t{lanes.GetValue(lane) != 0} << lane;
}

[[asc::kernel]] void countedSearch(bool counts) {
  const auto x = at<float>(0, 64);
  Duplicate(x, 1, 64);
  if (counts)
    SetMaskCount();
  ReduceMax(x, x, x, 64);
}

/// Writes the first element of three blocks.
[[asc::kernel]] void strips(int64_t *out, int16_t *x, Nd2NzParams params,
                            int last) {
  const auto ub = at<int16_t>(0, 8192);
  Duplicate(ub, -1, 8192);
  // CHECK-DAG: vendor-code.cpp:[[#@LINE+1]]:3: warning: {{.*}}only one matrix
  DataCopy(ub, view(x), params);
  out[0] = ub.GetValue(0);
  out[1] = ub.GetValue(16);
  out[2] = ub.GetValue(16 * last);
}
// CHECK-DAG: warning: {{.*}}does not space the rows
// CHECK-DAG: warning: {{.*}}loses its place after 255 rows

[[asc::kernel]] void addresses(int64_t *out) {
  const auto to = at<uint64_t>(0, 16), from = at<uint64_t>(128, 16);
  Duplicate(at<half>(1024, 256), 1, 256);
  for (int i = 0; i < 16; ++i) {
    to.SetValue(i, 2048 + (32 * i));
    from.SetValue(i, 1024 + (32 * i));
  }
  TransDataTo5HD<half>(to, from, {false, false, 1, 0, 0});
  out[0] = static_cast<int64_t>(to.GetValue(0));
  out[1] = static_cast<int64_t>(from.GetValue(3));
  out[2] = static_cast<int64_t>(to.GetValue(4));
  out[3] = static_cast<int64_t>(at<half>(2048, 256).GetValue(255));
}

[[asc::kernel]] void padded(uint8_t *x, int64_t length, int64_t gap) {
  const DataCopyParams rows(2, length, gap, 0);
  DataCopyPad(at<uint8_t>(0, 140000), view(x), rows, DataCopyPadParams());
}

[[asc::kernel]] void sliced(uint8_t *x, int64_t gap) {
  const SliceInfo to[] = {{0, 63, 0, 1, 64}};
  const SliceInfo from[] = {{0, gap + 63, gap, 1, gap + 64}};
  DataCopy(at<uint8_t>(0, 64), view(x), to, from, 1);
}

int main() {
  expectOutput({0b11111}, maskAfter, Reduction::Count);
  expectOutput({0b11}, maskAfter, Reduction::Tail);
  expectOutput({0b1}, maskAfter, Reduction::Rounds);
  expectOutput({0b10101}, maskAfter, Reduction::Indexed);
  expectOutput({6}, maskAfter, Reduction::Sum);
  expectFault("counter mode", countedSearch, true);

  std::vector<int16_t> x(16384);
  std::iota(x.begin(), x.end(), 0);
  expectOutput({0, 32, 48}, strips, x.data(),
               Nd2NzParams(1, 2, 32, 0, 32, 2, 1, 0), 3);
  expectOutput({-1, 100, -1}, strips, x.data(),
               Nd2NzParams(2, 1, 16, 100, 16, 1, 1, 16), 2);
  expectOutput({0, 16, -1}, strips, x.data(),
               Nd2NzParams(1, 2, 16, 0, 16, 1, 2, 0), 2);
  expectOutput({0, 32, 255 * 16}, strips, x.data(),
               Nd2NzParams(1, 256, 16, 0, 32, 1, 1, 0), 255);

  expectOutput({0x0043'0042'0041'0040, 0x002f'002e'002d'002c, 2048 + 128, 1},
               addresses);

  std::vector<uint8_t> bytes(1 << 18);
  asc::launch(padded, 1, bytes.data(), 65535, 65535);
  expectFault("[0, 65535]", padded, bytes.data(), 65536, 0);
  expectFault("[0, 65535]", padded, bytes.data(), 32, 65536);
  asc::launch(sliced, 1, bytes.data(), 65535);
  asc::launch(sliced, 1, bytes.data(), 65536);
  expectFault("65535 bytes", sliced, bytes.data(), 65537);
}
