// Every loop lets other blocks run, also one that nothing shows to be waiting.
// It is in a deadlock only if it repeats itself exactly.
//
// RUN: %asc_cxx -O1 %s -o %t -fplugin-arg-asc-save=%t.saved
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=2 %t
// RUN: env ASC_THREADS=64 %t
// RUN: FileCheck %s < %t.saved/giving-way.asc.mlir

#include "Inputs/Outcome.h"

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int64_t kLine = 16, kNever = 1'000'000'000'000;

// In each of these the last block raises the flag, and the others wait for it.
// The first two are not even marked as polling.
// CHECK-LABEL: asc.kernel = "chasesLinks"
// CHECK-NOT: asc.poll
// CHECK-LABEL: asc.kernel = "neverLeavesEarly"

[[asc::kernel]] void chasesLinks(int32_t *links, int32_t *out) {
  if (get_block_idx() + 1 == get_block_num())
    links[0] = 1;
  int32_t at = 0;
  while (at != 1)
    at = links[at];
  out[get_block_idx() * kLine] = at + links[at];
}

[[asc::kernel]] void countsTries(int32_t *flag, int32_t *out) {
  if (get_block_idx() + 1 == get_block_num())
    *flag = 1;
  int64_t tries = 0;
  while (tries < kNever && *flag == 0)
    ++tries;
  out[get_block_idx() * kLine] = tries < kNever ? 1 : 0;
}

[[asc::kernel]] void neverLeavesEarly(int32_t *flag, int32_t *out) {
  if (get_block_idx() + 1 == get_block_num())
    *flag = 1;
  int64_t turn = 0;
  for (; turn < kNever; turn += 1 + (*flag * kNever)) {
    out[get_block_idx() * kLine] = 1;
    for (int i = 1; i < kLine; ++i)
      out[(get_block_idx() * kLine) + i] = static_cast<int32_t>(turn);
  }
}

// These never end, and change nothing.

[[asc::kernel]] void rewrites(int32_t *space) {
  const LocalTensorAuto<int32_t> out(8), in(8);
  do {
    duplicate(out, 7, 8);
    data_copy(Words(space)[kLine], out, 8);
    space[2 * kLine] = 7;
    data_copy(in, Words(space), 8);
  } while (in.get_value(0) == 0);
}

[[asc::kernel]] void usesArray(int32_t *space) {
  const volatile int32_t *flags = space;
  int32_t seen[8];
  for (int32_t sum = 0; sum == 0;) {
    for (int64_t i = 0; i < get_block_num(); ++i)
      seen[i] = 1;
    for (int64_t i = 0; i < get_block_num(); ++i)
      sum += seen[i] = flags[i] * seen[space[1]];
  }
}

[[asc::kernel]] void hasLongCycle(int32_t *space) {
  const volatile int32_t *flags = space;
  for (uint32_t spins = 1; spins % 10007 != 0 || *flags == 0;)
    ++spins;
}

[[asc::kernel]] void idles(int32_t *space) {
  space[kLine] = 1;
  while (true) {
  }
}

// These end by themselves, though their scalars are the same in every turn.

constexpr int32_t kLong = 200'000;

/// Local memory is the same too, as it ends up with the second tile.
[[asc::kernel]] void countsInGlobal(int32_t *data) {
  const LocalTensorAuto<int32_t> tile(8);
  for (bool isLeft = true; isLeft;) {
    data_copy(tile, Words(data), 8);
    adds(tile, tile, 1, 8);
    data_copy(Words(data), tile, 8);
    isLeft = tile.get_value(0) < kLong;
    data_copy(tile, Words(data)[8], 8);
  }
}

[[asc::kernel]] void addsAtomically(int32_t *data) {
  const LocalTensorAuto<int32_t> one(8);
  duplicate(one, 1, 8);
  set_atomic_add<int32_t>();
  while (*static_cast<volatile int32_t *>(data) < kLong)
    data_copy(Words(data), one, 8);
  set_atomic_none();
}

[[asc::kernel]] void countsInUb(int32_t *data) {
  const LocalTensorAuto<int32_t> count(8);
  duplicate(count, 0, 8);
  while (count.get_value(0) < kLong + data[8])
    adds(count, count, 1, 8);
  data[0] = count.get_value(0);
}

[[asc::kernel]] void countsOnStack(int32_t *data) {
  int32_t counts[4] = {};
  while (counts[data[8]] < kLong)
    ++counts[data[9]];
  data[0] = counts[0];
}

[[asc::kernel]] void countsInInnerLoop(int32_t *data) {
  for (const int32_t width = data[8] + 4; data[0] < kLong;)
    for (int32_t i = 0; i < width; ++i)
      ++data[i];
}

/// Is slow enough to give way, in more blocks than the chip has cores.
[[asc::kernel]] void isBusy(int32_t *out) {
  uint32_t hash = 1;
  for (int32_t turn = 0; turn < 2'500'000; ++turn)
    hash = (hash * 33) ^ (hash >> 7);
  out[get_block_idx() * kLine] = static_cast<int32_t>(hash | 1);
}

static std::string getError(void (*kernel)(int32_t *, int32_t *), int blocks) {
  std::vector<int32_t> flag(kLine), out(blocks * kLine);
  if (const auto error = try_launch(kernel, blocks, flag.data(), out.data()))
    return error->what();
  for (int block = 0; block < blocks; ++block)
    EXPECT_EQ(out[block * kLine], 1);
  return "";
}

int main() {
  for (const auto kernel : {chasesLinks, countsTries, neverLeavesEarly})
    EXPECT(getError(kernel, 6).empty());
  EXPECT(getError(chasesLinks, 48).empty());
  EXPECT(getError(chasesLinks, 49).find("block 48: not started") !=
         std::string::npos);

  for (const auto kernel : {rewrites, usesArray, hasLongCycle, idles}) {
    std::vector<int32_t> space(3 * kLine);
    expectFault("deadlock: no block can go on", kernel, space.data());
  }

  for (const auto kernel : {countsInGlobal, addsAtomically, countsInUb,
                            countsOnStack, countsInInnerLoop}) {
    std::vector<int32_t> data(kLine);
    launch(kernel, 1, data.data());
    EXPECT_EQ(data[0], kLong);
  }

  std::vector<int32_t> out(50 * kLine);
  launch(isBusy, 50, out.data());
  for (int block = 0; block < 50; ++block)
    EXPECT(out[block * kLine] == out[0] && out[0] != 0);
}
