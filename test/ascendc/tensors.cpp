// Shapes, layouts, addresses and user-defined pools in Ascend C.
// RUN: %asc_checked -fplugin-arg-asc-check=auto-sync -Wall -Wextra -Werror \
// RUN:   %s -o %t && %t | FileCheck %s

#define K_MAX_SHAPE_DIM 0
#include "kernel_operator.h"

#include <asc/host.h>

using namespace AscendC;
using Std::Int;

// Tiles of 2 by 3, of which there are 6 by 5.
constexpr auto kTiled = MakeLayout(
    MakeShape(MakeShape(Int<2>{}, Int<6>{}), MakeShape(Int<3>{}, Int<5>{})),
    MakeStride(MakeStride(Int<3>{}, Int<6>{}),
               MakeStride(Int<1>{}, Int<36>{})));
static_assert(kTiled(MakeCoord(11, 13)) == 3 + (5 * 6) + 1 + (4 * 36));
static_assert(decltype(kTiled(MakeCoord(Int<2>{}, Int<3>{})))::value == 42);
static_assert(kTiled.GetSize() == 180 && decltype(kTiled)::size == 180);
static_assert(Crd2Idx(7, MakeShape(3, 4), MakeStride(10, 1)) == 12);
static_assert(
    Std::get<0>(MakeLayout(MakeShape(3, 4), MakeStride()).GetShape<1>()) == 4);

__global__ __vector__ void places(uint32_t rows) {
  using Fixed = Layout<Shape<Int<4>, Int<16>>, Stride<Int<16>, Int<1>>>;
  auto layout = MakeLayout(MakeShape(rows, 8), MakeStride(8, 1));
  using Trait = decltype(MakeTensorTrait<float, TPosition::VECIN>(layout));
  LocalMemAllocator<> allocator;
  auto first = allocator.Alloc<TensorTrait<half, TPosition::VECIN, Fixed>>();
  auto second = allocator.Alloc<Trait>(layout);
  AscendC::printf("%u, %u at %lu\n", first.GetSize(), second.GetSize(),
                  second.GetPhyAddr());
  // CHECK: 64, 24 at 128

  Duplicate(second, 2, 24);
  TBuffAddr address;
  address.logicPos = static_cast<uint8_t>(TPosition::VECIN);
  address.bufferAddr = 128;
  LocalTensor<float> alias;
  alias.SetAddr(address);
  const uint32_t extents[] = {rows, 8};
  alias.SetShapeInfo(ShapeInfo(2, extents));
  AscendC::printf("%f in %lu\n", alias.GetValue(23),
                  GetShapeSize(alias[8].GetShapeInfo()));
  // CHECK: 2.0{{0*}} in 24

  const LocalTensor<float> values(TPosition::VECIN, 1024, 192),
      results(TPosition::VECIN, 2048, 8);
  Duplicate(values, 1, 192);
  values.SetValue(70, 5);
  values.SetValue(150, 5);
  WholeReduceMax(results, values, 64, 3, 1, 1, 8);
  float most, index;
  GetReduceMaxMinCount(most, index);
  AscendC::printf("%f at %u\n", most, __builtin_bit_cast(uint32_t, index));
  // CHECK: 5.0{{0*}} at 70
}

class Pool {
public:
  template <class Queue>
  __aicore__ void give(Queue &queue, uint8_t count, uint32_t len,
                       uint32_t gap) {
    const TBufHandle handle = GetBufHandle(GetCurBufSize());
    queue.InitStartBufHandle(handle, count, len);
    for (uint8_t i = 0; i < count; ++i) {
      queue.InitBufHandle(this, i, handle, GetCurAddr(), len);
      SetCurAddr(GetCurAddr() + len + gap);
    }
    SetCurBufSize(GetCurBufSize() + count);
  }

  EXTERN_IMPL_BUFPOOL(Pool, TPosition::VECCALC, 4);
};

__global__ __vector__ void pools(uint32_t gap) {
  TPipe pipe;
  TBuf<> before, buffer;
  TQue<TPosition::VECIN, 2> queue;
  Pool pool;
  pipe.InitBuffer(before, 100);
  pipe.InitBufPool(pool, 1024);
  pool.give(queue, 2, 256, gap);
  pool.give(buffer, 1, 64, gap);
  const auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>();
  AscendC::printf("%lu %lu %lu %u\n", a.GetPhyAddr(), b.GetPhyAddr(),
                  buffer.Get<float>().GetPhyAddr(), pool.GetCurAddr());
  // CHECK: 128 384 640 704
  queue.FreeTensor(a);
  queue.FreeTensor(b);
  pool.Reset();
}

__global__ __vector__ void fields(uint32_t which) {
  LocalTensor<float> pair[2];
  for (uint32_t i = 0; i < 2; ++i) {
    pair[i].address_.logicPos = static_cast<uint8_t>(TPosition::VECIN);
    pair[i].address_.bufferAddr = 256 * i;
    Duplicate(pair[i], static_cast<int>(i) + 5, 64);
  }
  LocalTensor<uint8_t> all;
  all.InitBuffer(0, 512);
  LocalTensor<float> next = pair[0];
  next.address_.bufferAddr += 256;
  next.address_.dataLen = all.address_.dataLen;
  const TBuffAddr address = next.address_;
  AscendC::printf("%f %f: %u at %u, %lu\n", pair[which].GetValue(63),
                  all.ReinterpretCast<float>().GetValue(0), next.GetSize(),
                  address.bufferAddr, pair[0].GetPhyAddr());
  // CHECK: 6.0{{0*}} 5.0{{0*}}: 128 at 256, 0
}

__global__ __vector__ void spills(float *memory) {
  TPipe pipe;
  GlobalTensor<float> area;
  area.SetGlobalBuffer(memory);
  pipe.InitSpmBuffer(area, 128);
  const auto tensor = pipe.GetAbsAddr<TPosition::VECCALC, float>(64, 16);
  Duplicate(tensor, 3, 16);
  pipe.WriteSpmBuffer(tensor, 16, 8);
  Duplicate(tensor, 4, 16);
  pipe.ReadSpmBuffer(tensor, 8, 16);
  AscendC::printf("%f %f\n", tensor.GetValue(7), tensor.GetValue(8));
  // CHECK: 3.0{{0*}} 4.0{{0*}}
}

int main() {
  asc::launch(places, 1, 3U);
  asc::launch(pools, 1, 0U);
  asc::launch(fields, 1, 1U);
  float memory[32] = {};
  asc::launch(spills, 1, memory);
  try {
    asc::launch(pools, 1, 32U);
  } catch (const asc::Error &error) {
    std::puts(error.what());
  }
  // CHECK: tensors.cpp:{{.*}} must place its buffers one after another
}
