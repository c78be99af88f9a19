// Every way of waiting lets 48 blocks finish, on any number of threads.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=2 %t
// RUN: env ASC_THREADS=7 %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <vector>

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int64_t kLine = 16;
constexpr int64_t kRounds = 20;

static void clean(const Words &words) {
  data_cache_clean_and_invalid(CacheLine::SINGLE_CACHE_LINE, words);
}

static void publish(const Words &word, int32_t value) {
  word.set_value(0, value);
  clean(word);
  data_sync_barrier(MemDsbT::DDR);
}

static int32_t peek(const Words &word) {
  clean(word);
  return word.get_value(0);
}

/// Each round, every block takes over its right neighbour's value. That gives
/// the right result only if `barrier` is one.
template <class Barrier>
static void rotate(int32_t *data, Barrier barrier) {
  const Words values(data);
  const int64_t self = get_block_idx();
  publish(values[self * kLine], static_cast<int32_t>(self));
  for (int64_t round = 0; round < kRounds; ++round) {
    barrier();
    const int32_t next = peek(values[(self + 1) % get_block_num() * kLine]);
    barrier();
    publish(values[self * kLine], next);
  }
}

[[asc::kernel]] void hardware(int32_t *data, int32_t *) {
  rotate(data, [] { sync_all(); });
}

[[asc::kernel]] void software(int32_t *data, int32_t *space) {
  const LocalTensorAuto<int32_t> scratch(48 * 8);
  rotate(data, [&] { sync_all(Words(space), scratch); });
}

[[asc::kernel]] void flags(int32_t *data, int32_t *) {
  int64_t flag = 0;
  rotate(data, [&] {
    cross_core_set_flag(flag, 0, PipeID::PIPE_MTE3);
    cross_core_wait_flag(flag + 16, 0, PipeID::PIPE_S);
    flag = (flag + 1) % 8;
  });
}

/// A barrier that scans the slots and leaves the scan early.
[[asc::kernel]] void scalarScan(int32_t *data, int32_t *space) {
  const Words slots(space);
  int32_t round = 0;
  rotate(data, [&] {
    publish(slots[get_block_idx() * kLine], ++round);
    for (bool all = false; !all;) {
      all = true;
      for (int64_t block = 0; block < get_block_num() && all; ++block)
        all = peek(slots[block * kLine]) >= round;
    }
  });
}

/// A barrier that moves on to the next slot only when this one is set.
[[asc::kernel]] void cursor(int32_t *data, int32_t *space) {
  const Words slots(space);
  int32_t round = 0;
  rotate(data, [&] {
    publish(slots[get_block_idx() * kLine], ++round);
    for (int64_t block = 0; block < get_block_num();)
      if (peek(slots[block * kLine]) >= round)
        ++block;
  });
}

/// A barrier that polls with copies, and sums with a vector op.
[[asc::kernel]] void copies(int32_t *data, int32_t *space) {
  const GlobalTensor<float> slots = Words(space).reinterpret_as<float>();
  const LocalTensorAuto<float> own(8), all(48 * 8), sum(8), scratch(8);
  const int64_t count = get_block_num() * 8;
  float round = 0;
  rotate(data, [&] {
    duplicate(own, ++round, 8);
    data_copy(slots[get_block_idx() * 8], own, 8);
    do {
      data_copy(all, slots, count);
      mins(all, all, round, count);
      reduce_sum(sum, all, scratch, count);
    } while (sum.get_value(0) < round * static_cast<float>(count));
  });
}

/// Appends this block's index to the list at `data`.
static void append(int32_t *data) {
  const Words list(data);
  const int32_t length = peek(list);
  publish(list[1 + length], static_cast<int32_t>(get_block_idx()));
  publish(list, length + 1);
}

/// The last block goes first, so starting blocks in order is no help.
template <class Wait, class Signal>
static void goBackwards(int32_t *data, Wait wait, Signal signal) {
  const int64_t self = get_block_idx();
  if (self + 1 < get_block_num())
    wait(self + 1);
  append(data);
  signal(self);
}

[[asc::kernel]] void signals(int32_t *data, int32_t *space) {
  const LocalTensorAuto<int32_t> scratch(8);
  goBackwards(
      data, [&](int64_t block) { ib_wait(Words(space), scratch, block, 1); },
      [&](int64_t block) { ib_set(Words(space), scratch, block, 1); });
}

[[asc::kernel]] void rawPointer(int32_t *data, int32_t *space) {
  goBackwards(
      data,
      [&](int64_t block) {
        while (space[block * kLine] == 0)
          clean(Words(space)[block * kLine]);
      },
      [&](int64_t block) { publish(Words(space)[block * kLine], 1); });
}

[[asc::kernel]] void withTimeout(int32_t *data, int32_t *space) {
  const volatile int32_t *slots = space;
  goBackwards(
      data,
      [&](int64_t block) {
        for (int64_t tries = 0; tries < 1000000000000; ++tries) {
          if (slots[block * kLine] != 0)
            break;
          clean(Words(space)[block * kLine]);
        }
      },
      [&](int64_t block) { publish(Words(space)[block * kLine], 1); });
}

[[asc::kernel]] void ordered(int32_t *data, int32_t *space) {
  const LocalTensorAuto<int32_t> scratch(49 * 8);
  init_determine_compute_workspace(Words(space), scratch);
  for (int64_t round = 0; round < kRounds; ++round) {
    wait_pre_block(Words(space), scratch);
    append(data);
    notify_next_block(Words(space), scratch);
  }
}

/// Only the first four blocks take part.
[[asc::kernel]] void someCores(int32_t *data, int32_t *space) {
  const LocalTensorAuto<int32_t> scratch(4 * 8);
  if (get_block_idx() >= 4)
    return;
  publish(Words(data)[get_block_idx() * kLine], 1);
  sync_all(Words(space), scratch, 4);
  int32_t seen = 0;
  for (int64_t block = 0; block < 4; ++block)
    seen += peek(Words(data)[block * kLine]);
  publish(Words(data)[(4 + get_block_idx()) * kLine], seen);
}

/// Loops that read global memory but wait for nobody, with any number of
/// blocks.
[[asc::kernel]] void neverWaits(int32_t *data, int32_t *space) {
  int32_t *own = data + (get_block_idx() * kLine);
  for (int32_t i = 0; i < space[0]; ++i)
    ++*own;
  while (*static_cast<volatile int32_t *>(own) < 10)
    *own += 3;
  for (int64_t i = 1; space[i] != 0; i = space[i])
    ++*own;
}

using Kernel = void (*)(int32_t *, int32_t *);

static std::vector<int32_t> run(Kernel kernel, int64_t blocks,
                                std::vector<int32_t> space = {}) {
  std::vector<int32_t> data(blocks * (kLine + kRounds) + 128);
  space.resize(2 * blocks * kLine);
  launch(kernel, blocks, data.data(), space.data());
  return data;
}

int main() {
  for (const int64_t blocks : {1, 5, 48}) {
    for (const Kernel kernel :
         {hardware, software, flags, scalarScan, cursor, copies}) {
      const std::vector<int32_t> data = run(kernel, blocks);
      for (int64_t block = 0; block < blocks; ++block)
        EXPECT_EQ(data[block * kLine], (block + kRounds) % blocks);
    }
    for (const Kernel kernel : {signals, rawPointer, withTimeout}) {
      const std::vector<int32_t> list = run(kernel, blocks);
      EXPECT_EQ(list[0], blocks);
      for (int64_t i = 0; i < blocks; ++i)
        EXPECT_EQ(list[1 + i], blocks - 1 - i);
    }
    const std::vector<int32_t> list = run(ordered, blocks);
    EXPECT_EQ(list[0], blocks * kRounds);
    for (int64_t i = 0; i < blocks * kRounds; ++i)
      EXPECT_EQ(list[1 + i], i % blocks);
  }

  const std::vector<int32_t> seen = run(someCores, 48);
  for (int64_t block = 0; block < 4; ++block)
    EXPECT_EQ(seen[(4 + block) * kLine], 4);

  const std::vector<int32_t> counts = run(neverWaits, 200, {5, 3, 0, 2});
  for (int64_t block = 0; block < 200; ++block)
    EXPECT_EQ(counts[block * kLine], 13);
}
