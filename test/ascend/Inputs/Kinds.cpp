//===- Kinds.cpp - A kernel of each kind, and a host for them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cstdio>
#include <string>

using namespace asc;

struct Job {
  int8_t scale;
  float *rows[2];
};

namespace ops {
[[asc::kernel]] void scale(int8_t bias, Job job, int16_t count) {
  const LocalTensorAuto<float> tile(64);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> unused;
  pipe.init_buffer(unused, 2, 1024);
  data_copy(tile, GlobalTensor(job.rows[0]), count);
  muls(tile, tile, job.scale + bias, count);
  data_copy(GlobalTensor(job.rows[1]), tile, count);
}
} // namespace ops

[[asc::kernel, asc::cube]] void onCube() { asc::printf("cube\n"); }

[[asc::kernel, asc::mix_1_1]] void meet() { sync_all(false); }

using Half = adv::MatmulType<TPosition::GM, CubeFormat::ND, half>;
constexpr auto kTiling = adv::get_matmul_api_tiling<Half, Half, Half>(
    adv::get_mm_config(adv::MatmulShapeParams{16, 16, 16, 16, 16, 16}));

[[asc::kernel, asc::mix]] void served(half *square) {
  TPipe pipe;
  adv::Matmul<Half, Half, Half, Half, kTiling> product;
  adv::register_matmul(pipe, nullptr, product);
  product.set_tensor_a(GlobalTensor(square));
  product.set_tensor_b(GlobalTensor(square));
  if (get_block_idx() == 0)
    product.iterate_all(GlobalTensor(square)[256]);
}

static void run(const std::string &what) {
  float row[8] = {1, 2};
  DeviceBuffer in(row, 8);
  DeviceBuffer<float> out(8);
  if (what == "host")
    launch(ops::scale, 1, 1, Job{2, {in.data(), row}}, 8);
  if (what == "many")
    launch(meet, 25);
  if (what == "fault")
    launch(ops::scale, 1, 1, Job{2, {in.data(), out.data()}}, 1000);
  Stream stream;
  stream.launch(ops::scale, 1, 1, Job{2, {in.data(), out.data()}}, 8);
  stream.synchronize();
  out.copy_to(row);
  std::printf("result %g %g\n", row[0], row[1]);
  DeviceBuffer<half> squares(512);
  launch(onCube, 1);
  launch(meet, 2);
  launch(served, 1, squares.data());
}

int main(int argc, char **argv) {
  try {
    run(argc > 1 ? argv[1] : "");
    std::puts("done");
  } catch (const Error &error) {
    std::printf("error: %s\n", error.what());
  }
}
