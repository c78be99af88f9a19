// Elements by `operator()`, moved views, LocalMemAllocator, and lists of
// tensors.
//
// RUN: rm -rf %t.d
// RUN: %asc_cxx -O1 -fplugin-arg-asc-save=%t.d %s -o %t && %t
// RUN: FileCheck %s < %t.d/tensors.opt.mlir
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

using namespace asc;

// An assignment reads nothing.
// CHECK-LABEL: asc.kernel = "assign"
// CHECK-NOT: asc.get_value
// CHECK: asc.set_value
[[asc::kernel]] void assign(int64_t *out) {
  GlobalTensor<int64_t> global(out);
  global.set_l2_cache_hint(CacheMode::CACHE_MODE_DISABLE, CacheRwMode::WRITE);
  global(0) = 3;
}

[[asc::kernel]] void elements(int64_t *out) {
  const GlobalTensor<int64_t> global(out);
  LocalTensorAuto<int32_t> local(16);
  local(8) = 5;
  const auto old = local(8);
  local(8) += 2;
  local(9) = local(8);
  local(9) *= 3;
  global(0) = old;
  global(1) = local(8) + local(9);

  LocalTensor<int16_t> moved;
  moved.set_addr_with_offset(local, 8);
  global(2) = moved(2);
  global(3) = moved.get_phy_addr() - local.get_phy_addr();
}

[[asc::kernel]] void allocate(int64_t *out, int64_t count) {
  LocalTensorAuto<float> automatic(16);
  LocalMemAllocator allocator(Hardware::UB);
  *out++ = allocator.get_cur_addr();
  *out++ = allocator.alloc<half>(TPosition::VECIN, count).get_size();
  const auto second = allocator.alloc<float>(TPosition::VECOUT, 3);
  *out++ = second.get_phy_addr();
  *out++ = second.get_position() == TPosition::VECOUT;
  *out++ = allocator.get_cur_addr();
}

[[asc::kernel]] void describe(int64_t *out, const uint64_t *memory,
                              int64_t index, int64_t length) {
  const ListTensorDesc list(memory, length, 2);
  uint64_t shape[2];
  TensorDesc<int32_t> desc;
  desc.set_shape_addr(shape);
  list.get_desc(desc, index);
  *out++ = list.get_size();
  *out++ = desc.get_dim();
  *out++ = desc.get_index();
  *out++ = desc.get_shape(1);
  *out++ = desc.get_data_obj().get_size();
  *out++ = desc.get_data_obj().get_value(1);
  *out++ = *desc.get_data_ptr();
}

[[asc::kernel]] void sumFirsts(int64_t *out, const uint64_t *memory) {
  ListTensorDesc list;
  list.init(memory);
  *out = 0;
  for (int64_t i = 0; i < list.get_size(); ++i)
    *out += *list.get_data_ptr<const int32_t>(i);
}

static void testLists() {
  int32_t first[2] = {1, 2}, second[6] = {30, 40};
  const auto a = reinterpret_cast<uint64_t>(first),
             b = reinterpret_cast<uint64_t>(second);
  constexpr uint64_t high = uint64_t{1} << 32;
  const uint64_t counted[] = {56, 2 * high + 2, 1, 2, high + 2, 2, 3, a, b};
  const uint64_t indexed[] = {56, 2, 1, 2, high + 2, 2, 3, a, b};
  const uint64_t bare[] = {24, 2 * high, 0xffffffff, a, b};
  const uint64_t deep[] = {72, 3, 1, 1, 2, high + 3, 1, 2, 3, a, b};
  const uint64_t broken[] = {48, 2, 1, 2, 0, 0, a};
  expectOutput({2, 2, 1, 3, 6, 40, 30}, describe, counted, 1, 72);
  expectOutput({2, 2, 0, 2, 2, 2, 1}, describe, indexed, 0, 72);
  expectOutput({31}, sumFirsts, bare);

  int64_t out[8];
  expectFault("below its list's size", describe, out, counted, 2, 72);
  expectFault("another 'length'", describe, out, counted, 0, 64);
  expectFault("a list that has shapes", describe, out, bare, 0, 40);
  expectFault("room for the shape", describe, out, deep, 0, 88);
  expectFault("holds no list", sumFirsts, out, broken);
  expectFault("null pointer", sumFirsts, out, nullptr);
}

int main() {
  expectOutput({3}, assign);
  expectOutput({5, 28, 21, 32}, elements);
  expectOutput({64, 48, 160, 1, 172}, allocate, 48);
  int64_t out[8];
  expectFault("no multiple of 32 bytes", allocate, out, 47);
  expectFault("does not fit", allocate, out, 96 * 1024);
  testLists();
}
