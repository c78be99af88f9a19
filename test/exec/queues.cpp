// TPipe lays out buffers of run-time sizes, and queues hand them on in order.
//
// RUN: %asc_cxx -O2 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

#include <asc_builtins.h>

#include <vector>

using asc::HardEvent;
using asc::TPosition;

[[asc::kernel]] void layout(int64_t *out, int64_t bytes) {
  asc::TPipe pipe;
  asc::TQue<TPosition::VECIN, 1> queue;
  asc::TBuf<TPosition::VECCALC> buffer;
  pipe.init_buffer(queue, 3, bytes);
  pipe.init_buffer(buffer, 256);
  // Buffers are taken in turn, even if an earlier one is free again.
  for (int i = 0; i < 4; ++i) {
    const auto tensor = queue.alloc_tensor<float>();
    *out++ = tensor.get_phy_addr();
    queue.free_tensor(tensor);
  }
  *out++ = buffer.get<float>().get_phy_addr();
  *out++ = buffer.get<asc::half>().get_size();
  *out++ = buffer.get<float>(10).get_size();
  *out++ = buffer.get_with_offset<float>(8, 64).get_phy_addr();
  *out++ = buffer.get_with_offset<float>(8, 64).get_size();
}

[[asc::kernel]] void aboveAutomatic(int64_t *out) {
  asc::LocalTensorAuto<int32_t> automatic(64);
  asc::duplicate(automatic, 5, 64);
  asc::TPipe pipe;
  for (int round = 0; round < 2; ++round) {
    asc::TBuf<TPosition::VECCALC> buffer;
    pipe.init_buffer(buffer, 128 * 1024);
    asc::duplicate(buffer.get<int32_t>(), 9, 32 * 1024);
    *out++ = buffer.get<int32_t>().get_phy_addr();
    pipe.reset();
  }
  *out = automatic.get_value(63);
}

[[asc::kernel]] void firstInFirstOut(int64_t *out, int count) {
  asc::TPipe pipe;
  asc::TQue<TPosition::VECOUT, 3> queue;
  pipe.init_buffer(queue, 3, 32);
  for (int i = 0; i < count + 2; ++i) {
    if (i < count) {
      const auto tensor = queue.alloc_tensor<int32_t>();
      asc::duplicate(tensor, 10 * i, 8);
      queue.enque(tensor);
    }
    if (i >= 2) {
      const auto tensor = queue.deque<int32_t>();
      *out++ = tensor.get_value(7);
      queue.free_tensor(tensor);
    }
  }
}

[[asc::kernel]] void eventIds(int64_t *out) {
  asc::TPipe pipe;
  const auto first = pipe.alloc_event_id(HardEvent::MTE2_V);
  const auto second = pipe.alloc_event_id(HardEvent::MTE2_V);
  *out++ = first;
  *out++ = second;
  *out++ = pipe.fetch_event_id(HardEvent::MTE2_V);
  *out++ = pipe.fetch_event_id(HardEvent::MTE2_V);
  *out++ = pipe.fetch_event_id(HardEvent::V_MTE3);
  pipe.release_event_id(first, HardEvent::MTE2_V);
  *out++ = pipe.fetch_event_id(HardEvent::MTE2_V);
  pipe.release_event_id(second, HardEvent::MTE2_V);
}

[[asc::kernel]] void pipeResetsMask(int64_t *out) {
  asc::LocalTensorAuto<int32_t> tensor(64);
  asc::duplicate(tensor, 0, 64);
  asc::set_mask_count();
  asc::set_vector_mask<int32_t>(3, asc::MaskMode::COUNTER);
  asc::TPipe pipe;
  asc::duplicate(tensor, 1, 0, 1, 1, 8, false);
  *out = tensor.get_value(63);
}

/// Double buffering by hand. The run-time index keeps the object in memory.
class PingPong {
public:
  PingPong(float *data, int64_t tile, int64_t tiles)
      : global(data, tile * tiles), tile(tile) {
    for (int side = 0; side < 2; ++side) {
      pipe.init_buffer(buffers[side], tile * sizeof(float));
      tensors[side] = buffers[side].get<float>();
      loaded[side] = pipe.alloc_event_id(HardEvent::MTE2_V);
      computed[side] = pipe.alloc_event_id(HardEvent::V_MTE3);
      stored[side] = pipe.alloc_event_id(HardEvent::MTE3_MTE2);
      asc::set_flag(HardEvent::MTE3_MTE2, stored[side]);
    }
  }

  ~PingPong() {
    for (int side = 0; side < 2; ++side) {
      asc::wait_flag(HardEvent::MTE3_MTE2, stored[side]);
      pipe.release_event_id(loaded[side], HardEvent::MTE2_V);
      pipe.release_event_id(computed[side], HardEvent::V_MTE3);
      pipe.release_event_id(stored[side], HardEvent::MTE3_MTE2);
    }
  }

  void process(int64_t index) {
    const int side = index % 2;
    asc::wait_flag(HardEvent::MTE3_MTE2, stored[side]);
    asc::data_copy(tensors[side], global[index * tile], tile);
    asc::set_flag(HardEvent::MTE2_V, loaded[side]);
    asc::wait_flag(HardEvent::MTE2_V, loaded[side]);
    asc::muls(tensors[side], tensors[side], 2, tile);
    asc::pipe_barrier(asc::PipeID::PIPE_V);
    asc::adds(tensors[side], tensors[side], 1, tile);
    asc::set_flag(HardEvent::V_MTE3, computed[side]);
    asc::wait_flag(HardEvent::V_MTE3, computed[side]);
    asc::data_copy(global[index * tile], tensors[side], tile);
    asc::set_flag(HardEvent::MTE3_MTE2, stored[side]);
  }

private:
  asc::TPipe pipe;
  asc::GlobalTensor<float> global;
  int64_t tile;
  asc::TBuf<TPosition::VECCALC> buffers[2];
  asc::LocalTensor<float> tensors[2];
  int loaded[2], computed[2], stored[2];
};

[[asc::kernel]] void pingPong(float *data, int64_t tile, int64_t tiles) {
  PingPong worker(data + asc::get_block_idx() * tile * tiles, tile, tiles);
  for (int64_t index = 0; index < tiles; ++index)
    worker.process(index);
}

int main() {
  expectOutput({0, 128, 256, 0, 384, 128, 10, 448, 8}, layout, 100);
  expectOutput({0, 32, 64, 0, 96, 128, 10, 160, 8}, layout, 32);
  expectOutput({256, 256, 5}, aboveAutomatic);
  expectOutput({0, 10, 20, 30, 40, 50, 60}, firstInFirstOut, 7);
  expectOutput({0, 1, 2, 2, 0, 0}, eventIds);
  expectOutput({1}, pipeResetsMask);

  constexpr int kBlocks = 3, kTile = 200, kTiles = 5;
  std::vector<float> data(kBlocks * kTile * kTiles);
  for (size_t i = 0; i < data.size(); ++i)
    data[i] = i;
  asc::launch(pingPong, kBlocks, data.data(), kTile, kTiles);
  for (size_t i = 0; i < data.size(); ++i)
    EXPECT_EQ(data[i], 2 * i + 1);
}
