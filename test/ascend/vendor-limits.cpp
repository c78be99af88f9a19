// Kernels that one plain call of the vendor's would get wrong. Our Ascend C
// headers refuse or warn of such a call, so the round trip has to be silent.
//
// RUN: %asc_checked %s -o %t && %t 2>&1 | count 0
// RUN: %asc_device -fplugin-arg-asc-emit-ascendc=%t.cce %s -o %t.device
// RUN: %on_device %t.device 2>&1 | count 0
// RUN: FileCheck %s < %t.cce

#include "../exec/Inputs/Outcome.h"

#include <numeric>

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int kBlocks = 3, kCores = 2 * kBlocks, kSlot = 8;

// CHECK-LABEL: void meet(
// CHECK: AscendC::SyncAll<false>(
[[asc::kernel, asc::mix]] void meet(int32_t *slots, int32_t *data) {
  if (ascend_is_aic())
    return;
  const LocalTensorAuto<int32_t> scratch(kCores * kSlot), tile(kSlot);
  const int64_t own = get_block_idx();
  duplicate(tile, static_cast<int32_t>(own), kSlot);
  data_copy(Words(data)[own * kSlot], tile, kSlot);
  sync_all(Words(slots), scratch);
  data_copy(tile, Words(data)[(kCores - 1 - own) * kSlot], kSlot);
  data_copy(Words(data)[(kCores + own) * kSlot], tile, kSlot);
}

static void testMeeting() {
  std::vector<int32_t> slots(kCores * kSlot), data(2 * kCores * kSlot);
  launch(meet, kBlocks, slots.data(), data.data());
  for (int core = 0; core < kCores; ++core)
    EXPECT_EQ(data[(kCores + core) * kSlot], kCores - 1 - core);
}

/// Each core appends its number as a digit in base 6, twice.
[[asc::kernel, asc::mix]] void takeTurns(int32_t *slots, int32_t *digits) {
  if (ascend_is_aic())
    return;
  const LocalTensorAuto<int32_t> scratch((kCores + 1) * kSlot), tile(kSlot);
  init_determine_compute_workspace(Words(slots), scratch);
  for (int round = 0; round < 2; ++round) {
    wait_pre_block(Words(slots), scratch);
    data_copy(tile, Words(digits), kSlot);
    muls(tile, tile, kCores, kSlot);
    adds(tile, tile, static_cast<int32_t>(get_block_idx()), kSlot);
    data_copy(Words(digits), tile, kSlot);
    notify_next_block(Words(slots), scratch);
  }
}

static void testTurns() {
  std::vector<int32_t> slots(kCores * kSlot, 1), digits(kSlot);
  launch(takeTurns, kBlocks, slots.data(), digits.data());
  EXPECT_EQ(digits[0], std::stoi("012345012345", nullptr, kCores));
}

// The sum borrows the lowest free id of V_S, while this kernel holds 0.
// CHECK-LABEL: void total(
// CHECK:      AscendC::TPipe pipe;
// CHECK-NEXT: pipe.AllocEventID<AscendC::HardEvent::V_S>();
// CHECK:      AscendC::PipeBarrier<PIPE_ALL>();
// CHECK-NEXT: }
[[asc::kernel]] void total(const float *x, float *y) {
  const LocalTensor<float> in(TPosition::VECIN, 0, 256);
  const LocalTensor<float> scratch(TPosition::VECCALC, 1024, 64);
  const LocalTensor<float> out(TPosition::VECOUT, 2048, 8);
  data_copy(in, GlobalTensor(x), 256);
  set_flag(HardEvent::V_S, 0);
  reduce_sum(out, in, scratch, 256);
  wait_flag(HardEvent::V_S, 0);
  data_copy_pad(GlobalTensor(y), out, {1, 4, 0, 0});
}

[[asc::kernel]] void leavesEarly(float *x, bool isDone) {
  const LocalTensor<float> tile(TPosition::VECIN, 0, 8);
  duplicate(tile, 1.0f, 8);
  data_copy(GlobalTensor(x), tile, 8);
  if (isDone)
    return;
  data_copy(GlobalTensor(x)[8], tile, 8);
}

static void testOwnAddresses() {
  std::vector<float> x(256, 2);
  float sum = 0;
  launch(leavesEarly, 1, x.data(), true);
  launch(total, 1, x.data(), &sum);
  EXPECT_EQ(sum, 504);
}

constexpr int kGathered = (256 * 64) + 40;

template <bool IsConstant>
[[asc::kernel]] void pick(const int32_t *table, const uint32_t *offsets,
                          int32_t *out, int count) {
  const LocalTensorAuto<int32_t> source(64), result(kGathered);
  const LocalTensorAuto<uint32_t> at(kGathered);
  data_copy(source, GlobalTensor(table), 64);
  data_copy(at, GlobalTensor(offsets), kGathered);
  gather(result, source, at, 0, IsConstant ? kGathered : count);
  data_copy(Words(out), result, kGathered);
}

static void testLongGather() {
  std::vector<int32_t> table(64);
  std::iota(table.begin(), table.end(), 0);
  std::vector<uint32_t> offsets(kGathered);
  for (int i = 0; i < kGathered; ++i)
    offsets[i] = 4 * (i % 61);
  for (const auto kernel : {pick<true>, pick<false>}) {
    std::vector<int32_t> out(kGathered, -1);
    launch(kernel, 1, table.data(), offsets.data(), out.data(), kGathered);
    for (int i = 0; i < kGathered; ++i)
      EXPECT_EQ(out[i], i % 61);
  }
}

constexpr int kRows = 16, kColumns = 576;

/// Every sum is 16, and each column's word adds an offset of its own.
[[asc::kernel, asc::cube]] void quantise(const uint64_t *words, int8_t *c,
                                         int columns) {
  const LocalTensor<half> a(TPosition::A2, 0, kRows * 16);
  const LocalTensor<half> b(TPosition::B2, 0, 16 * kColumns);
  const LocalTensor<float> sums(TPosition::CO1, 0, kRows * kColumns);
  const LocalTensor<uint64_t> table(TPosition::C1, 0, kColumns);
  data_copy(table, GlobalTensor(words), kColumns);
  init_const_value(a, {1, 1, 0, 1});
  init_const_value(b, {1, kColumns / 16, 0, 1});
  mmad(sums, a, b, {kRows, kColumns, 16});
  fixpipe(GlobalTensor(c), sums, table,
          {columns, kRows, kRows, kRows, QuantModes::VQF322B8_PRE},
          FixpipeConfig::cfg_nz());
}

static void testWideTable() {
  constexpr uint64_t kScaleOne = 0x3f800000, kSigned = uint64_t{1} << 46;
  std::vector<uint64_t> words(kColumns);
  for (uint64_t column = 0; column < kColumns; ++column)
    words[column] = kScaleOne | kSigned | (column % 101) << 37;
  std::vector<int8_t> c(kRows * kColumns);
  launch(quantise, 1, words.data(), c.data(), kColumns);
  for (int i = 0; i < kRows * kColumns; ++i)
    EXPECT_EQ(c[i], 16 + (((i / (32 * kRows) * 32) + (i % 32)) % 101));
}

using InL1 = adv::MatmulType<TPosition::TSCM, CubeFormat::NZ, half>;
using Half = adv::MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Float = adv::MatmulType<TPosition::GM, CubeFormat::ND, float>;

/// Sets all once for two products, and the whole shape last. A comes from UB in
/// rows with gaps: as blocks, and then as a matrix.
// CHECK-LABEL: void setOnce(
// CHECK: DataCopyExtParams(16, 32, 1, 0, 0), AscendC::Nd2NzParams(1, 16, 32, 0, 32,
[[asc::kernel, asc::mix_1_1]] void setOnce(const half *wide, const half *b,
                                           const float *bias, float *c,
                                           adv::TCubeTiling tiling) {
  TPipe pipe;
  adv::Matmul<InL1, Half, Float> product;
  adv::register_matmul(pipe, nullptr, product, tiling);
  TBuf<TPosition::TSCM> buffer;
  pipe.init_buffer(buffer, 512);
  const LocalTensor<half> a = buffer.get<half>();
  const LocalTensorAuto<half> rows(16 * 32);
  data_copy(rows, GlobalTensor(wide), 16 * 32);
  product.set_bias(GlobalTensor(bias));
  product.set_tensor_a(a);
  product.set_tensor_b(GlobalTensor(b));
  product.set_org_shape(16, 16, 16);
  data_copy(a, rows, DataCopyParams{16, 1, 1, 0});
  product.iterate_all(GlobalTensor(c));
  data_copy(a, rows[16], Nd2NzParams{1, 16, 16, 0, 32, 16, 1, 0});
  product.set_tensor_b(GlobalTensor(b));
  product.iterate_all(GlobalTensor(c)[256]);
}

static void testSettings() {
  adv::TCubeTiling t;
  t.m = t.n = t.k_a = t.k_b = t.base_m = t.base_n = t.base_k = 16;
  t.single_core_m = t.single_core_n = t.single_core_k = 16;
  t.depth_a1 = t.depth_b1 = t.step_m = t.step_n = t.is_bias = 1;
  std::vector<half> wide(512), identity(256);
  std::iota(wide.begin(), wide.end(), 0);
  for (int i = 0; i < 16; ++i)
    identity[17 * i] = 1;
  std::vector<float> bias(16, 1000), c(512);
  launch(setOnce, 1, wide.data(), identity.data(), bias.data(), c.data(), t);
  for (int i = 0; i < 512; ++i) {
    const int picked = (i % 256 / 16 * 32) + (i / 256 * 16) + (i % 16);
    EXPECT_EQ(c[i], 1000 + picked);
  }
}

int main() {
  testSettings();
  testMeeting();
  testTurns();
  testOwnAddresses();
  testLongGather();
  testWideTable();
}
