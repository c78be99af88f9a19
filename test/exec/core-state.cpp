// What a core keeps, and that no block inherits it.
//
// RUN: %asc_cxx %s -o %t && env ASC_THREADS=1 %t
// RUN: %asc_checked %s -o %t.checked
// RUN: env ASC_THREADS=1 %t.checked
// RUN: %asc_device %s -o %t.device
// RUN: %on_device ASC_THREADS=1 %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>

using namespace asc;

static_assert(property(ONE_BLK_SIZE) == 32 && DEFAULT_C0_SIZE == 32);
static_assert(TOTAL_L1_SIZE == 524160 && TOTAL_L0C_SIZE == 131072);

struct alignas(64) State {
  uint8_t *contexts[3];
  uint8_t *workspace;
  StoreAtomicConfig atomics;
};

static State read() {
  return {{get_hccl_context(0), get_hccl_context(1), get_hccl_context(2)},
          get_sys_workspace(),
          get_store_atomic_config()};
}

[[asc::kernel]] void keep(uint8_t *memory, State *before, State *after) {
  before[get_block_idx()] = read();
  set_hccl_context(0, memory);
  set_hccl_context(1, memory + 1);
  set_hccl_context(2, memory + 2);
  set_sys_workspace(memory + 3);
  set_sys_workspace(memory + 4);
  set_store_atomic_config(AtomicDtype::ATOMIC_S32, AtomicOp::ATOMIC_SUM);
  init_soc_state();
  after[get_block_idx()] = read();
}

[[asc::kernel]] void describe(int64_t length, const uint64_t *data,
                              int64_t *facts) {
  data_cache_preload(GlobalTensor(data), 64);
  icache_preload(length);
  uint32_t version = 0;
  get_arch_version(version);
  for (const int64_t fact :
       {int64_t{ascend_is_aic()}, int64_t{ascend_is_aiv()}, get_sub_block_idx(),
        get_sub_block_num(), get_task_ratio(), get_data_block_size_in_bytes(),
        get_icache_preload_status(), int64_t{version}})
    *facts++ = fact;
  *facts++ = get_program_counter();
  *facts = get_program_counter();
}

int main() {
  uint8_t memory[8];
  State before[2], after[2];
  launch(keep, 2, memory, before, after);
  for (const State &state : before) {
    EXPECT(!state.contexts[0] && !state.contexts[1] && !state.workspace);
    EXPECT(state.atomics.atomic_type == 0 && state.atomics.atomic_op == 0);
  }
  for (const State &state : after) {
    EXPECT(state.contexts[0] == memory && state.contexts[1] == memory + 1);
    EXPECT(!state.contexts[2] && state.workspace == memory + 3);
    EXPECT(state.atomics.atomic_type == 4 && state.atomics.atomic_op == 0);
  }

  const uint64_t data[16] = {};
  const int64_t expected[] = {0, 1, 0, 1, 1, 32, 0, 0x220};
  int64_t facts[10];
  launch(describe, 1, 7, data, facts);
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(facts[i], expected[i]);
  EXPECT(facts[8] > 0 && facts[9] > facts[8]);
  const auto error = try_launch(describe, 1, 8, data, facts);
  EXPECT(error && std::strstr(error->what(), "'pre_fetch_len'"));
}
