// Polling works however it is spelt, and a loop that only looks like it is left
// to do its work.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=2 %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int64_t kLine = 16;
/// Far more turns than it takes to find a block stuck.
constexpr int32_t kLong = 40000;

class Mailbox {
public:
  explicit Mailbox(int32_t *space) {
    slots.set_global_buffer(space);
    pipe.init_buffer(queue, 2, 32);
  }

  void post(int64_t slot, int32_t value) {
    const auto word = queue.alloc_tensor<int32_t>();
    duplicate(word, value, 8);
    data_copy(slots[slot * kLine], word, 8);
    queue.free_tensor(word);
  }

  int32_t read(int64_t slot) {
    auto word = queue.alloc_tensor<int32_t>();
    data_copy(word, slots[slot * kLine], 8);
    queue.enque(word);
    word = queue.deque<int32_t>();
    const int32_t value = word.get_value(0);
    queue.free_tensor(word);
    return value;
  }

private:
  TPipe pipe;
  TQue<TPosition::VECIN, 2> queue;
  Words slots;
};

/// Each block posts one more than the next, so the last must go first.
template <class Wait>
static void relay(int32_t *space, Wait wait) {
  Mailbox box(space);
  const int64_t self = get_block_idx();
  box.post(self, self + 1 < get_block_num() ? wait(box, self + 1) + 1 : 1);
}

[[asc::kernel]] void doWhile(int32_t *space) {
  relay(space, [](Mailbox &box, int64_t slot) {
    int32_t value;
    do
      value = box.read(slot);
    while (value == 0);
    return value;
  });
}

[[asc::kernel]] void backsOff(int32_t *space) {
  relay(space, [](Mailbox &box, int64_t slot) {
    for (uint32_t spins = 0;; ++spins)
      if (spins % 8 == 0)
        if (const int32_t value = box.read(slot))
          return value;
  });
}

[[asc::kernel]] void roundRobin(int32_t *space) {
  relay(space, [](Mailbox &box, int64_t wanted) {
    for (int64_t slot = 0;; slot = (slot + 1) % get_block_num())
      if (const int32_t value = box.read(slot); value != 0 && slot == wanted)
        return value;
  });
}

[[asc::kernel]] void wrapsAround(int32_t *space) {
  relay(space, [](Mailbox &box, int64_t wanted) {
    const int64_t blocks = get_block_num();
    for (int64_t i = 0;; ++i)
      if (const int32_t value = box.read(i % blocks);
          value != 0 && i % blocks == wanted)
        return value;
  });
}

[[asc::kernel]] void stepsBack(int32_t *space) {
  relay(space, [&](Mailbox &, int64_t first) {
    for (int64_t slot = first; slot < get_block_num(); ++slot)
      if (space[slot * kLine] == 0)
        data_cache_clean_and_invalid(CacheLine::SINGLE_CACHE_LINE,
                                     Words(space)[slot-- * kLine]);
    return space[first * kLine];
  });
}

/// Waits for any of three slots.
[[asc::kernel]] void circles(int32_t *space) {
  const volatile int32_t *slots = space;
  for (int64_t i = 0; slots[i % 3 * kLine] == 0;)
    ++i;
}

/// Is in no deadlock, as the clock moves on.
[[asc::kernel]] void timesOut(int32_t *space) {
  const int64_t end = get_system_cycle() + 5'000'000;
  while (*space == 0 && get_system_cycle() < end) {
  }
}

// These wait for nobody, though each turn reads the same value.

[[asc::kernel]] void searches(int32_t *data, int32_t *found) {
  const LocalTensorAuto<int32_t> tile(8);
  int32_t at = 0;
  do
    data_copy(tile, Words(data)[8 * at++], 8);
  while (tile.get_value(0) == 0);
  found[get_block_idx() * kLine] = at;
}

[[asc::kernel]] void converges(int32_t *data) {
  const LocalTensorAuto<int32_t> state(8), done(8);
  do {
    data_copy(state, Words(data), 8);
    adds(state, state, 1, 8);
    data_copy(Words(data), state, 8);
    maxs(done, state, kLong - 1, 8);
  } while (done.get_value(0) < kLong);
}

[[asc::kernel]] void stopsItself(int32_t *data) {
  const Words state(data);
  for (int32_t turn = 1; state.get_value(0) == 0; ++turn)
    if (turn == kLong)
      state.set_value(0, turn);
}

int main() {
  for (const auto kernel :
       {doWhile, backsOff, roundRobin, wrapsAround, stepsBack}) {
    std::vector<int32_t> space(48 * kLine);
    launch(kernel, 48, space.data());
    EXPECT_EQ(space[0], 48);
  }

  std::vector<int32_t> data(8 * kLong), found(50 * kLine);
  expectFault("no block can go on", circles, data.data());
  EXPECT(!try_launch(timesOut, 1, data.data()));

  data[8 * (kLong - 1)] = 1;
  launch(searches, 50, data.data(), found.data());
  EXPECT_EQ(found[49 * kLine], kLong);

  for (const auto kernel : {converges, stopsItself}) {
    std::vector<int32_t> state(8);
    launch(kernel, 1, state.data());
    EXPECT_EQ(state[0], kLong);
  }
}
