// Pools, queues that work in place or between other positions, and tags.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

using namespace asc;
using In = TQue<TPosition::VECIN, 1>;
using Pool = TBufPool<TPosition::VECCALC>;

static int64_t cycle(const In &queue) {
  queue.enque(queue.alloc_tensor<float>());
  const auto tensor = queue.deque<float>();
  queue.free_tensor(tensor);
  return tensor.get_phy_addr();
}

[[asc::kernel]] void layout(int64_t *out, int64_t bytes) {
  TPipe pipe;
  TBuf<> before, after, inner, innerTwin;
  Pool outer, twin, part, partTwin;
  In first, second;
  pipe.init_buffer(before, 64);
  pipe.init_buf_pool(outer, bytes);
  pipe.init_buf_pool(twin, 32, outer);
  pipe.init_buffer(after, 32);
  outer.init_buffer(first, 2, 100);
  outer.init_buf_pool(part, 64);
  outer.init_buf_pool(partTwin, 64, part);
  part.init_buffer(inner, 64);
  partTwin.init_buffer(innerTwin, 1);
  twin.init_buffer(second, 1, bytes);
  *out++ =
      after.get<float>().get_phy_addr() - pipe.get_base_addr(TPosition::VECIN);
  *out++ = inner.get<float>().get_phy_addr();
  *out++ = innerTwin.get<float>().get_phy_addr();
  *out++ = cycle(first);
  // The flag's id stays taken, and the queue goes on.
  outer.reset();
  *out++ = pipe.fetch_event_id(HardEvent::V_MTE2);
  *out++ = cycle(second);
  twin.reset();
  *out++ = cycle(first);
}

/// More stages than there are buffers or event ids.
[[asc::kernel]] void stages(int64_t *out, int64_t count) {
  TPipe pipe;
  Pool base, reused;
  pipe.init_buf_pool(base, 64);
  *out = 0;
  for (int64_t i = 0; i < count; ++i) {
    Pool local;
    In a, b;
    pipe.init_buf_pool(local, 64, base);
    local.init_buffer(a, 2, 32);
    cycle(a);
    *out += cycle(a);
    local.reset();
    pipe.init_buf_pool(reused, 64, base);
    reused.init_buffer(b, 1, 64);
    *out += cycle(b);
    reused.reset();
  }
}

[[asc::kernel]] void misusePool(int64_t bytes, int64_t buffers, int64_t shared,
                                int step) {
  TPipe pipe;
  Pool pool, twin;
  In queue;
  if (step != 1)
    pipe.init_buf_pool(pool, 256);
  if (step == 2)
    pool.reset();
  pool.init_buffer(queue, buffers, bytes);
  pipe.init_buf_pool(twin, shared, pool);
  if (step == 3)
    pipe.reset();
  cycle(queue);
}

[[asc::kernel]] void poolPastUb(int64_t bytes) {
  TPipe pipe;
  Pool pool;
  TBuf<> buffer;
  pipe.init_buf_pool(pool, bytes);
  pipe.init_buffer(buffer, bytes);
}

[[asc::kernel]] void inPlace(int64_t *out, bool twice) {
  TPipe pipe;
  TQue<TPosition::VECIN, 0> queue;
  pipe.init_buffer(queue, 3, 64);
  LocalTensor<float> tensors[3];
  for (auto &tensor : tensors) {
    queue.alloc_tensor(tensor);
    tensor.set_size(4);
    queue.enque(tensor);
  }
  for (const int i : {2, twice ? 2 : 0, 1}) {
    queue.deque(tensors[i]);
    *out++ = tensors[i].get_phy_addr() + tensors[i].get_size();
    queue.free_tensor(tensors[i]);
  }
}

[[asc::kernel]] void between(int64_t *out, bool mismatch) {
  TPipe pipe;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
  pipe.init_buffer(queue, 1, 64);
  auto tensor = queue.alloc_tensor<float>();
  queue.enque(tensor, TPosition::GM, TPosition::VECIN);
  *out++ = pipe.fetch_event_id(HardEvent::MTE2_V);
  tensor = queue.deque<float>(TPosition::GM, TPosition::VECIN);
  *out++ = pipe.fetch_event_id(HardEvent::MTE2_V);
  queue.enque(tensor, TPosition::VECOUT, TPosition::GM);
  *out++ = pipe.fetch_event_id(HardEvent::V_MTE3);
  tensor = mismatch ? queue.deque<float>()
                    : queue.deque<float>(TPosition::VECOUT, TPosition::GM);
  queue.free_tensor(tensor);
  *out++ = pipe.fetch_event_id(HardEvent::MTE3_MTE2);
}

[[asc::kernel]] void tags(int64_t *out) {
  TPipe pipe;
#ifdef ON_DEVICE
  TBuf<TPosition::VECCALC> buffer;
  pipe.init_buffer(buffer, 32);
  const auto automatic = buffer.get<float>();
#else
  LocalTensorAuto<float> automatic(8);
#endif
  *out++ = automatic.get_user_tag();
  automatic.set_user_tag(5);
  TQue<TPosition::VECIN, 2> queue;
  pipe.init_buffer(queue, 2, 64);
  for (const int tag : {7, -8}) {
    const auto tensor = queue.alloc_tensor<float>();
    *out++ = tensor.get_user_tag();
    tensor.set_user_tag(tag);
    queue.enque(tensor);
  }
  for (int i = 0; i < 2; ++i) {
    const auto tensor = queue.deque<half>();
    *out++ = tensor[16].get_user_tag();
    queue.free_tensor(tensor);
  }
  *out++ = automatic.get_user_tag();
}

int main() {
  expectOutput({1088, 320, 320, 64, 1, 64, 192}, layout, 1000);
  expectOutput({100 * 32}, stages, 100);
  launch(misusePool, 1, 64, 4, 256, 0);
  expectFault("pool 'pool' needs 288 bytes; it has 256", misusePool, 65, 3, 0,
              0);
  expectFault("5 buffers; pool 'pool' has at most 4", misusePool, 32, 5, 0, 0);
  expectFault("which it shares, has 256", misusePool, 32, 1, 257, 0);
  expectFault("call init_buf_pool first", misusePool, 32, 1, 0, 1);
  expectFault("which was reset", misusePool, 32, 1, 0, 2);
  expectFault("lost its buffers", misusePool, 32, 1, 0, 3);
  expectFault("'pool' takes 100000 bytes", poolPastUb, 100000);

  int64_t out[4];
  expectOutput({132, 4, 68}, inPlace, false);
  expectFault("is not in queue 'queue'", inPlace, out, true);
  expectOutput({1, 0, 1, 1}, between, false);
  expectFault("has other positions", between, out, true);
  for (int i = 0; i < 2; ++i)
    expectOutput({-1, -1, -1, 7, -8, 5}, tags);
}
