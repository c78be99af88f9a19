// Each block raises its flag, and then waits for those of all others, in many
// spellings. All end on any number of threads, and none is taken for a race.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=3 %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Outcome.h"

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int kLine = 16, kMaxBlocks = 48;
constexpr int64_t kNever = 1'000'000'000'000;

struct Flags {
  void clean(int64_t block) const {
    data_cache_clean_and_invalid(CacheLine::SINGLE_CACHE_LINE,
                                 Words(words)[block * kLine]);
  }
  /// 1 if the flag is raised, and else 0.
  int32_t look(int64_t block) const {
    clean(block);
    return Words(words).get_value(block * kLine);
  }
  void raise() const {
    words[get_block_idx() * kLine] = 1;
    clean(get_block_idx());
    data_sync_barrier(MemDsbT::ALL);
  }

  int32_t *words;
  int blocks;
};

/// Afterwards counts the raised flags. That is a race unless the checker knows
/// that the wait has seen them.
template <void (*Wait)(Flags)>
[[asc::kernel]] void barrier(int32_t *words, int32_t *counts) {
  const Flags flags{words, static_cast<int>(get_block_num())};
  flags.raise();
  Wait(flags);
  int32_t count = 0;
  for (int64_t block = 0; block < get_block_num(); ++block)
    count += flags.look(block);
  counts[get_block_idx() * kLine] = count;
  data_cache_clean_and_invalid(CacheLine::ENTIRE_DATA_CACHE, Words(counts));
}

static void oneByOne(Flags flags) {
  for (int block = 0; block < flags.blocks; ++block)
    while (flags.look(block) == 0) {
    }
}

static void sumsInArray(Flags flags) {
  int32_t seen[kMaxBlocks];
  for (int sum = 0; sum < flags.blocks;) {
    for (int block = 0; block < flags.blocks; ++block)
      seen[block] = flags.look(block);
    sum = 0;
    for (int block = flags.blocks; block-- > 0;)
      sum += seen[block];
  }
}

static void ticksOff(Flags flags) {
  bool hasCome[kMaxBlocks] = {};
  for (bool isAnyMissing = true; isAnyMissing;) {
    for (int block = 0; block < flags.blocks; ++block)
      if (flags.look(block) != 0)
        hasCome[block] = true;
    isAnyMissing = false;
    for (int block = 0; block < flags.blocks; ++block)
      isAnyMissing |= !hasCome[block];
  }
}

static void copiesStruct(Flags flags) {
  struct Line {
    int32_t words[kLine];
  } line;
  for (int block = 0; block < flags.blocks; ++block)
    do {
      flags.clean(block);
      line = reinterpret_cast<const Line *>(flags.words)[block];
    } while (line.words[flags.blocks / 100] == 0);
}

static void parksInUb(Flags flags) {
  const LocalTensorAuto<int32_t> parked(8);
  for (int block = 0; block < flags.blocks; ++block)
    do
      parked.set_value(1, flags.look(block));
    while (parked.get_value(1) == 0);
}

static void computesOnUb(Flags flags) {
  const LocalTensorAuto<int32_t> parked(8), doubled(8);
  duplicate(parked, 0, 8);
  for (int block = 0; block < flags.blocks; ++block)
    do {
      parked.set_value(0, flags.look(block));
      add(doubled, parked, parked, 8);
    } while (doubled.get_value(0) != 2);
}

static void sumsVector(Flags flags) {
  const LocalTensorAuto<int32_t> all(kMaxBlocks * kLine);
  const LocalTensorAuto<float> floats(kMaxBlocks * kLine), sum(8),
      scratch(kMaxBlocks * kLine);
  const int count = flags.blocks * kLine;
  do {
    data_copy(all, Words(flags.words), count);
    cast(floats, all, RoundMode::CAST_NONE, count);
    reduce_sum(sum, floats, scratch, count);
  } while (sum.get_value(0) < static_cast<float>(flags.blocks));
}

static void limitsTries(Flags flags) {
  int next = 0;
  for (int64_t tries = 0; next < flags.blocks && tries < kNever; ++tries)
    next += flags.look(next);
}

static void limitsCopies(Flags flags) {
  const LocalTensorAuto<int32_t> word(8);
  int next = 0;
  for (int64_t left = kNever * flags.blocks; left > 0; --left) {
    data_copy(word, Words(flags.words)[next * kLine], 8);
    next += word.get_value(0);
    if (next == flags.blocks)
      break;
  }
}

static void hasFewTries(Flags flags) {
  for (int block = 0; block < flags.blocks; ++block)
    for (int tries = 0; tries < INT32_MAX; ++tries)
      if (flags.look(block) != 0)
        break;
}

static void jumpsIn(Flags flags) {
  int block = 0;
  if (get_block_idx() % 2 == 0)
    goto look;
next:
  if (block == flags.blocks)
    return;
look:
  block += flags.look(block);
  goto next;
}

static void switchesStates(Flags flags) {
  enum { Look, Rest, Step, Done } state = Look;
  for (int block = 0; state != Done;)
    switch (state) {
    case Look:
      state = flags.look(block) != 0 ? Step : Rest;
      break;
    case Rest:
      state = Look;
      break;
    default:
      state = ++block == flags.blocks ? Done : Look;
    }
}

static void backsOff(Flags flags) {
  for (int block = 0; block < flags.blocks; ++block)
    for (int delay = 1; flags.look(block) == 0; delay += delay < 64 ? delay : 0)
      for (volatile int i = 0; i < delay;)
        i = i + 1;
}

static void clearsBits(Flags flags) {
  for (uint64_t missing = (uint64_t{1} << flags.blocks) - 1; missing != 0;) {
    const int block = __builtin_ctzll(missing);
    missing ^= static_cast<uint64_t>(flags.look(block)) << block;
  }
}

static void startsOver(Flags flags) {
  for (int block = 0; block < flags.blocks;)
    block = flags.look(block) != 0 ? block + 1 : 0;
}

static void nestsTests(Flags flags) {
  for (int block = 0; block < flags.blocks; ++block)
    for (int64_t turn = 0;; ++turn)
      if (flags.look(block) != 0) {
        data_sync_barrier(MemDsbT::ALL);
        if (turn % 3 == 0)
          break;
      }
}

int main() {
  for (const auto kernel :
       {barrier<oneByOne>, barrier<sumsInArray>, barrier<ticksOff>,
        barrier<copiesStruct>, barrier<parksInUb>, barrier<computesOnUb>,
        barrier<sumsVector>, barrier<limitsTries>, barrier<limitsCopies>,
        barrier<hasFewTries>, barrier<jumpsIn>, barrier<switchesStates>,
        barrier<backsOff>, barrier<clearsBits>, barrier<startsOver>,
        barrier<nestsTests>})
    for (const int blocks : {5, kMaxBlocks}) {
      DeviceBuffer<int32_t> words(blocks * kLine), counts(blocks * kLine);
      launch(kernel, blocks, words.data(), counts.data());
      for (int block = 0; block < blocks; ++block)
        EXPECT_EQ(counts.data()[block * kLine], blocks);
    }
}
