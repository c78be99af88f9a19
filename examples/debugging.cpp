//===- debugging.cpp - Looking into a kernel ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel prints, dumps a tensor and measures a region. Then it is given too
// long a row: an assertion stops one launch, and a watchpoint finds the op that
// overwrites a neighbour in another. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cstdio>

constexpr int64_t kRow = 16;

/// Makes any vector op fault that writes to `tensor`.
static void protect(const asc::LocalTensor<float> &tensor, bool isOn) {
  const int64_t first = tensor.get_phy_addr() / asc::ONE_BLK_SIZE;
  asc::CheckLocalMemoryIAParam watch;
  // The range leaves out its start and takes in its end.
  watch.start_addr = first - 1;
  watch.end_addr = watch.start_addr + tensor.get_length() / asc::ONE_BLK_SIZE;
  watch.is_vector_write = true;
  watch.is_enable = isOn;
  asc::check_local_memory_ia(watch);
}

// Each block squares the first `count` numbers of its row.
[[asc::kernel]] void square(float *rows, int64_t count) {
  ASC_ASSERT(count % 8 == 0, "%d floats are no whole blocks", count);
  const asc::GlobalTensor row(rows + kRow * asc::get_block_idx(), kRow);
  const asc::LocalTensorAuto<float> result(kRow), input(kRow);

  asc::metrics_prof_start();
  asc::data_copy(input, row, kRow);
  protect(input, true);
  asc::mul(result, input, input, count);
  protect(input, false);
  asc::data_copy(row, result, count);
  asc::metrics_prof_stop();

  asc::printf("%f squared is %f\n", input.get_value(3), result.get_value(3));
  if (asc::get_block_idx() == 0)
    asc::dump_tensor(result, 1, 6, asc::ShapeInfo({2, 3}));
}

int main() {
  float rows[2 * kRow];
  for (int i = 0; i < 2 * kRow; ++i)
    rows[i] = static_cast<float>(i);

  asc::DeviceBuffer data(rows, 2 * kRow);
  asc::launch(square, 2, data.data(), kRow);
  for (const int64_t count : {kRow + 1, kRow + 8})
    if (const auto error = asc::try_launch(square, 2, data.data(), count))
      std::printf("%s\n", error->what());
}
