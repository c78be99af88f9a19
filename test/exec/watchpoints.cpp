// A watchpoint fires for just the blocks and the kinds of access that it names.
// Plain loops say which blocks an op touches under random masks and strides.
//
// RUN: %asc_cxx -O1 %s -o %t && %t | FileCheck %s
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked | FileCheck %s

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>
#include <random>
#include <set>

using namespace asc;

enum Kind {
  ScalarRead,
  ScalarWrite,
  VectorRead,
  VectorWrite,
  MteRead,
  MteWrite
};
enum Op { Widen, Counter, Count, Compare, CopyIn, CopyOut, Get, Set, kOps };

/// In blocks. Each operand stays within `kBlocks` of its start.
constexpr int64_t kBlocks = 64, kSrc = 1, kDst = kSrc + kBlocks;

struct Call {
  Op op;
  uint64_t mask[2];
  int64_t count, repeats;
  UnaryRepeatParams strides;
  DataCopyParams rows;
};

static CheckLocalMemoryIAParam watch(int64_t index, int64_t block, int kind) {
  return {index,     block - 1, block,     kind == 0, kind == 1,
          kind == 2, kind == 3, kind == 4, kind == 5, true};
}

[[asc::kernel]] void issue(Call call, CheckLocalMemoryIAParam point,
                           float *global) {
  const LocalTensor<float> src(TPosition::VECCALC, 32 * kSrc, 8 * kBlocks);
  const LocalTensor<float> dst(TPosition::VECCALC, 32 * kDst, 8 * kBlocks);
  duplicate(src, 1, 8 * kBlocks);
  check_local_memory_ia(point);
  switch (call.op) {
  case Widen:
    return cast(dst, src.reinterpret_as<half>(), RoundMode::CAST_NONE,
                call.mask, call.repeats, call.strides);
  case Counter:
    set_mask_count();
    set_vector_mask<float>(call.count, MaskMode::COUNTER);
    return adds(dst, src, 1, 0, 1, call.strides, false);
  case Count:
    return adds(dst, src, 1, call.count);
  case Compare:
    return compare_scalar(dst.reinterpret_as<uint8_t>(), src, 1, CMPMODE::LT,
                          128 * call.repeats);
  case CopyIn:
    return data_copy(dst, GlobalTensor(global), call.rows);
  case CopyOut:
    return data_copy(GlobalTensor(global), src, call.rows);
  case Get:
    *global = src.get_value(call.count);
    return;
  default:
    return dst.set_value(call.count, 1);
  }
}

using Touches = std::set<std::pair<int64_t, int>>;

static Touches model(const Call &call) {
  Touches touches;
  const auto lane = [&](const UnaryRepeatParams &s, int64_t repeat, int64_t l,
                        int64_t srcPerBlock) {
    touches.emplace(kSrc + repeat * s.src_rep_stride +
                        l / srcPerBlock * s.src_blk_stride,
                    VectorRead);
    touches.emplace(kDst + repeat * s.dst_rep_stride + l / 8 * s.dst_blk_stride,
                    VectorWrite);
  };
  const auto rows = [&](int64_t start, int64_t gap, Kind kind) {
    for (int64_t row = 0; row < call.rows.block_count; ++row)
      for (int64_t i = 0; i < call.rows.block_len; ++i)
        touches.emplace(start + row * (call.rows.block_len + gap) + i, kind);
  };
  if (call.op == Widen)
    for (int64_t i = 0; i < 64 * call.repeats; ++i)
      if (call.mask[0] >> i % 64 & 1)
        lane(call.strides, i / 64, i % 64, 16);
  if (call.op == Counter || call.op == Count)
    for (int64_t i = 0; i < call.count; ++i)
      lane(call.op == Count ? UnaryRepeatParams{} : call.strides, i / 64,
           i % 64, 8);
  if (call.op == Compare)
    for (int64_t i = 0; i < 128 * call.repeats; ++i)
      touches.insert(
          {{kSrc + i / 8, VectorRead}, {kDst + i / 256, VectorWrite}});
  if (call.op == CopyIn)
    rows(kDst, call.rows.dst_stride, MteWrite);
  if (call.op == CopyOut)
    rows(kSrc, call.rows.src_stride, MteRead);
  if (call.op == Get)
    touches.emplace(kSrc + call.count / 8, ScalarRead);
  if (call.op == Set)
    touches.emplace(kDst + call.count / 8, ScalarWrite);
  return touches;
}

[[asc::kernel]] void several(int64_t disarmed, int64_t element) {
  const LocalTensor<float> tensor(TPosition::VECCALC, 0, 256);
  for (int64_t index = 0; index < 4; ++index)
    check_local_memory_ia({index, 4 * index, 4 * index + 2, false, true, false,
                           false, false, false, true});
  CheckLocalMemoryIAParam off = watch(disarmed, 5, ScalarWrite);
  off.is_enable = false;
  check_local_memory_ia(off);
  // CHECK: kernel 'several', block 0: {{.*}}watchpoints.cpp:[[@LINE+1]]:10: watchpoint: 'tensor' of 'set_value' writes block 9 of UB, which watchpoint 2 covers since {{.*}}watchpoints.cpp:[[@LINE-5]]:5
  tensor.set_value(element, 1);
}

int main() {
  std::mt19937_64 random(1);
  const auto upTo = [&](int64_t most) {
    return int64_t(random() % (most + 1));
  };
  float global[8 * kBlocks] = {};
  int64_t hits = 0;
  for (int turn = 0; turn < 20 * kOps; ++turn) {
    uint64_t sparse = random();
    for (int i = 0; i < 3; ++i)
      sparse &= random();
    const Call call = {Op(turn % kOps),
                       {sparse, 0},
                       upTo(190),
                       upTo(3),
                       {1 + upTo(2), upTo(3), upTo(20), upTo(20)},
                       {1 + upTo(4), 1 + upTo(3), upTo(5), upTo(5)}};
    const Touches touches = model(call);
    for (int64_t block = kSrc; block < kDst + kBlocks; ++block)
      for (int kind = 0; kind < 6; ++kind) {
        const auto error =
            try_launch(issue, 1, call, watch(turn % 4, block, kind), global);
        EXPECT(!error || std::strstr(error->what(), ": watchpoint: "));
        EXPECT_EQ(error.has_value(), touches.count({block, kind}));
        hits += error.has_value();
      }
  }
  EXPECT(hits > 1000);

  for (int64_t block = 0; block < 20; ++block)
    EXPECT_EQ(try_launch(several, 1, 1, 8 * block).has_value(),
              block < 16 && block / 4 != 1 &&
                  (block % 4 == 1 || block % 4 == 2));
  std::puts(try_launch(several, 1, 1, 72)->what());
  // CHECK-NEXT: 'enable_bit' of 'check_local_memory_ia' is 4, but must be in [0, 3]
  std::puts(try_launch(several, 1, 4, 0)->what());
}
