// Kinds of kernel: which cores run, what each keeps of the code, and how they
// wait for each other.
//
// RUN: %asc_cxx -O1 -g %s -o %t
// RUN: env ASC_THREADS=1 %t | FileCheck %s
// RUN: env ASC_THREADS=3 %t quick | FileCheck %s --check-prefix=THREADS

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using namespace asc;

static void say() {
  asc::printf("%d %d %d %d\n", ascend_is_aic(), get_sub_block_idx(),
              get_task_ratio(), get_block_num());
}

static void useL1(int count = 0) {
  dump_tensor(LocalTensor<half>(TPosition::A1, 64, 16), 1, count);
}

static int32_t useUb() {
  LocalTensorAuto<int32_t> tile(8);
  duplicate(tile, 7, 8);
  return tile.get_value(0);
}

[[asc::kernel]] void onlyAllocates() {
  LocalTensor<half> unused(TPosition::A1, 0, 16);
  say();
}

[[asc::kernel]] void cubeWork() {
  LocalTensorAuto<float> unused(8);
  useL1();
  say();
}

[[asc::kernel]] void bothKinds() {
  useL1();
  say();
  asc::printf("read %d\n", useUb());
}

[[asc::kernel, asc::mix_1_1]] void oneToOne() { say(); }

[[asc::kernel, asc::cube]] void guarded() {
  if (ascend_is_aiv())
    useUb();
  useL1(1);
  dump_tensor(LocalTensor<float>(TPosition::CO1, 1024, 16), 2, 1);
}

[[asc::kernel, asc::cube]] void endsEarly() {
  if (get_block_idx() == 1 && detail::op<bool>("is_cube_only"))
    detail::op("end_core");
  say();
}

/// The compiler cannot tell which memory each call gets.
template <TPosition second>
[[asc::kernel]] void chooses(int index, const half *x) {
  const LocalTensor<half> tiles[] = {{TPosition::A1, 0, 16}, {second, 64, 16}};
  data_copy(tiles[index], GlobalTensor(x),
            Nd2NzParams{1, 1, 16, 0, 16, 1, 1, 0});
  say();
  if (index == 0)
    tiles[get_block_idx()].set_value(0, 1);
}

/// Each core has a cache line of `words`: the cube core's, then the others'.
static int32_t &getWord(int32_t *words, int64_t block, int64_t place) {
  return words[((3 * block) + place) * 16];
}

/// The cube core deals out numbers, its vector cores swap them, and it adds up.
[[asc::kernel, asc::mix]] void relay(int32_t *words, int rounds) {
  const int64_t block = get_block_idx() / get_task_ratio();
  const int64_t sub = get_sub_block_idx();
  for (int round = 0; round < rounds; ++round) {
    if (ascend_is_aic()) {
      getWord(words, block, 1) = block + round;
      getWord(words, block, 2) = 1;
      cross_core_set_flag(3, 2, PipeID::PIPE_FIX);
      cross_core_wait_flag(3);
      getWord(words, block, 0) +=
          getWord(words, block, 1) + (1000 * getWord(words, block, 2));
      continue;
    }
    cross_core_wait_flag(3);
    const int32_t other = getWord(words, block, 2 - sub);
    cross_core_set_flag(4, 1, PipeID::PIPE_V);
    cross_core_wait_flag(4);
    getWord(words, block, 1 + sub) = other;
    cross_core_set_flag(3, 2, PipeID::PIPE_MTE3);
  }
}

static bool relays(int blocks) {
  std::vector<int32_t> words(48 * blocks);
  launch(relay, blocks, words.data(), 20);
  for (int block = 0; block < blocks; ++block)
    if (words[48 * block] != 20 + (1000 * ((20 * block) + 190)))
      return false;
  return true;
}

enum Barrier { Both, OwnKind, Software, Signals };

/// Every core marks its word, waits, and counts the marks that it must see.
template <Barrier barrier>
[[asc::kernel, asc::mix]] void meet(int32_t *words, int32_t *slots) {
  const int64_t blocks = get_block_num(), self = get_block_idx();
  int32_t &own = getWord(words, self / get_task_ratio(),
                         ascend_is_aic() ? 0 : 1 + get_sub_block_idx());
  own = 1;
  const GlobalTensor<int32_t> space(slots);
  const LocalTensor<int32_t> scratch(TPosition::VECCALC, 0, 512);
  if (barrier == Software) {
    sync_all(space, scratch);
  } else if (barrier == Signals) {
    for (int64_t other = 0; other < 2 * blocks; ++other)
      ib_set(space, scratch, self, other, false);
    for (int64_t other = 0; other < 2 * blocks; ++other)
      ib_wait(space, scratch, other, self, false);
  } else {
    sync_all(barrier == OwnKind);
  }
  for (int64_t block = 0; block < blocks; ++block)
    for (int place = 0; place < 3; ++place)
      if (barrier == Both ||
          (ascend_is_aic() ? barrier == OwnKind && place == 0 : place != 0))
        (&own)[1] += getWord(words, block, place);
}

template <Barrier barrier>
static void printMeeting(int blocks) {
  std::vector<int32_t> words(48 * blocks), slots(32 * blocks * blocks);
  launch(meet<barrier>, blocks, words.data(), slots.data());
  int cubes = 0, vectors = 0;
  for (int core = 0; core < 3 * blocks; ++core)
    (core % 3 == 0 ? cubes : vectors) += words[(16 * core) + 1];
  std::printf(" %d,%d", cubes / blocks, vectors / (2 * blocks));
}

[[asc::kernel, asc::mix_1_1]] void runsAhead() {
  for (int turn = 0; turn < 100; ++turn)
    if (ascend_is_aic())
      cross_core_set_flag(0, 2, PipeID::PIPE_M);
    else
      cross_core_wait_flag(0);
}

[[asc::kernel, asc::mix]] void forgets() {
  if (ascend_is_aic())
    cross_core_wait_flag(0);
  else if (get_block_idx() != 3)
    cross_core_set_flag(0, 2, PipeID::PIPE_MTE3);
}

[[asc::kernel, asc::mix]] void traps() {
  if (get_block_idx() == 3)
    trap();
}

[[asc::kernel, asc::cube]] void cubesMeet(bool alone) {
  if (alone)
    sync_all();
  else
    sync_all(false);
}

static void report(const std::optional<Error> &error) {
  std::puts(error ? error->what() : "ok");
}

int main(int argc, char **) {
  // CHECK: [AIV Block 0/1] 0 0 1 1
  launch(onlyAllocates, 1);
  // CHECK-NEXT: [AIC Block 0/2] 1 0 1 2
  // CHECK-NEXT: [AIC Block 1/2] 1 0 1 2
  launch(cubeWork, 2);
  // CHECK-NEXT: [AIC Block 0/2] 1 0 1 2
  // CHECK-NEXT: [AIC Block 0/2] read 0
  // CHECK-NEXT: [AIV Block 0/4] 0 0 2 2
  // CHECK-NEXT: [AIV Block 0/4] read 7
  // CHECK-NEXT: [AIV Block 1/4] 0 1 2 2
  // CHECK-NEXT: [AIV Block 1/4] read 7
  // CHECK-NEXT: [AIC Block 1/2] 1 0 1 2
  // CHECK: [AIV Block 3/4] 0 1 2 2
  // CHECK-NEXT: [AIV Block 3/4] read 7
  launch(bothKinds, 2);
  // CHECK-NEXT: [AIC Block 0/2] 1 0 1 2
  // CHECK-NEXT: [AIV Block 0/2] 0 0 1 2
  // CHECK-NEXT: [AIC Block 1/2] 1 0 1 2
  // CHECK-NEXT: [AIV Block 1/2] 0 0 1 2
  launch(oneToOne, 2);
  // CHECK-NEXT: desc=1, addr=0x40, data_type=float16, position=L1, dump_size=1
  // CHECK: desc=2, addr=0x400, data_type=float32, position=L0C, dump_size=1
  launch(guarded, 1);
  const half row[16] = {};
  // CHECK: [AIC Block 0/1] 1 0 1 1
  launch(chooses<TPosition::B1>, 1, 1, row);
  // CHECK-NEXT: [AIC Block 0/1] 1 0 1 1
  // CHECK-NEXT: [AIV Block 0/2] 0 0 2 1
  // CHECK-NEXT: [AIV Block 1/2] 0 1 2 1
  launch(chooses<TPosition::VECIN>, 1, 1, row);
  // CHECK: bad argument: scalar code cannot reach a cube core's memories
  report(try_launch(chooses<TPosition::VECIN>, 1, 0, row));
  // CHECK-NEXT: [AIC Block 0/2] 1 0 1 2
  // CHECK-NEXT: ok
  report(try_launch(endsEarly, 2));

  // CHECK: relays 1 1 1 15,15 24,48 0,10 0,6
  // THREADS: relays 1 1 1 15,15 24,48 0,10 0,6
  std::printf("relays %d %d %d", relays(1), relays(24), relays(61));
  printMeeting<Both>(5);
  printMeeting<OwnKind>(24);
  printMeeting<Software>(5);
  printMeeting<Signals>(3);
  std::puts("");
  // CHECK-NEXT: ok
  // THREADS-NEXT: ok
  report(try_launch(runsAhead, 2));
  // CHECK-NEXT: kernel 'traps', vector core 3: {{.*}}: trap
  // THREADS-NEXT: kernel 'traps', vector core 3: {{.*}}: trap
  report(try_launch(traps, 100));
  if (argc > 1)
    return 0;

  // CHECK-NEXT: ok
  report(try_launch(cubesMeet, 24, true));
  // CHECK-NEXT: cube core 0: {{.*}} but 25 were launched and the chip has 24 cube cores
  report(try_launch(cubesMeet, 25, true));
  // CHECK-NEXT: waits for vector cores, but a cube kernel has none
  report(try_launch(cubesMeet, 1, false));
  // CHECK-NEXT: kernel 'forgets', cube core 1: {{.*}}: deadlock: no block can go on
  // CHECK-NEXT: cube core 0: ended
  // CHECK-NEXT: cube core 1: {{.*}}: waiting in 'cross_core_wait_flag'
  // CHECK-NEXT: vector cores 0-3: ended
  report(try_launch(forgets, 2));
}
