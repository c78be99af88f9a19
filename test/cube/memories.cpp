// The TPipe hands out each of the cube core's memories, and its queues and the
// checker know that core's pipes.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

#include <numeric>
#include <vector>

using namespace asc;

[[asc::kernel, asc::cube]] void places(uint64_t *out, int64_t bytes) {
  TPipe pipe;
  TQue<TPosition::A1, 2> a1;
  TQue<TPosition::B1> b1;
  TQue<TPosition::A2> a2;
  TQue<TPosition::CO1> co1;
  TBuf<TPosition::TSCM> shared;
  TBufPool<TPosition::A1> pool;
  TBuf<TPosition::A1> pooled;
  pipe.init_buffer(a1, 2, 500);
  pipe.init_buffer(a2, 1, bytes);
  pipe.init_buffer(b1, 1, 64);
  pipe.init_buffer(co1, 1, 1024);
  pipe.init_buffer(shared, 1024);
  pipe.init_buf_pool(pool, 256);
  pool.init_buffer(pooled, 32);
  out[0] = b1.alloc_tensor<half>().get_phy_addr();
  out[1] = a2.alloc_tensor<half>().get_phy_addr();
  out[2] = co1.alloc_tensor<float>().get_phy_addr();
  out[3] = shared.get<half>().get_phy_addr();
  out[4] = pooled.get<half>().get_phy_addr();
  out[5] = pipe.alloc_event_id(HardEvent::M_MTE1);
}

// Which tensor it is, and so which memory, is known only at run time.
[[asc::kernel]] void throughL1(const float *from, float *to, int64_t which) {
  const LocalTensor<float> tensors[] = {{TPosition::A1, 0, 64},
                                        {TPosition::B1, 256, 64}};
  data_copy(tensors[which], GlobalTensor(from), 64);
  data_copy(GlobalTensor(to), tensors[which], 64);
}

// It would not fit into the bias table.
[[asc::kernel]] void anywhere(float *to, TPosition position) {
  const LocalTensor<float> tensor(position, 32, 2048);
  duplicate(tensor, 7, 2048);
  data_copy(GlobalTensor(to), tensor, 64);
}

template <bool Queued>
[[asc::kernel, asc::manual_sync]] void toBiasTable(const float *from) {
  TPipe pipe;
  TQue<TPosition::C1> c1;
  TQue<TPosition::C2> c2;
  pipe.init_buffer(c1, 1, 256);
  pipe.init_buffer(c2, 1, 256);
  auto bias = c1.alloc_tensor<float>();
  data_copy(bias, GlobalTensor(from), 64);
  if (Queued) {
    c1.enque(bias);
    bias = c1.deque<float>();
  }
  data_copy(c2.alloc_tensor<float>(), bias, {1, 4, 0, 0});
}

int main() {
  alignas(64) uint64_t out[8];
  launch(places, 1, out, 512);
  const std::vector<uint64_t> expected = {1024, 0, 0, (511 * 1024) - 128,
                                          1088, 3};
  EXPECT(std::vector(out, out + 6) == expected);
  // CHECK: AscSanitizer: out of local memory
  // CHECK: needs 66048 bytes of L0A; the core has 65536
  EXPECT(try_launch(places, 1, out, 66048).has_value());

  std::vector<float> from(64), to(64);
  std::iota(from.begin(), from.end(), 1.0f);
  launch(throughL1, 1, from.data(), to.data(), 1);
  EXPECT(to == from);

  launch(anywhere, 1, to.data(), TPosition::VECIN);
  EXPECT(to[63] == 7);
  // CHECK: AscSanitizer: bad argument in kernel 'anywhere'
  EXPECT(try_launch(anywhere, 1, to.data(), TPosition::A1).has_value());

  launch(toBiasTable<true>, 1, from.data());
  // CHECK: AscSanitizer: pipe race in kernel 'toBiasTable<false>'
  // CHECK-NEXT: Read of 256 bytes at L1+0x0 by pipe MTE1
  // CHECK: no MTE2 -> MTE1 flag
  EXPECT(try_launch(toBiasTable<false>, 1, from.data()).has_value());
}
