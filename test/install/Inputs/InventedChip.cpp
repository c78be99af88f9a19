//===- InventedChip.cpp - Kernels that no 910B has room for ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cinttypes>
#include <cstdio>

#ifndef ELEMENTS
#define ELEMENTS 76800
#endif

using namespace asc;

/// Fills all of `tensor`, and copies its last block out.
static void fill(const LocalTensor<float> &tensor, int64_t count, float *out) {
  GlobalTensor<float> result;
  result.set_global_buffer(out, 8);
  duplicate(tensor, 7.0F, count);
  data_copy(result, tensor[count - 8], 8);
}

[[asc::kernel]] static void automatic(float *out) {
  const LocalTensorAuto<float> tensor(ELEMENTS);
  fill(tensor, ELEMENTS, out);
}

[[asc::kernel]] static void buffer(float *out, int64_t count) {
  TPipe pipe;
  TBuf<TPosition::VECCALC> memory;
  pipe.init_buffer(memory, count * 4);
  fill(memory.get<float>(), count, out);
}

[[asc::kernel]] static void meet() { sync_all(); }

static void report(const char *what, const std::optional<Error> &error) {
  std::printf("%s: %s\n", what, error ? error->what() : "ok");
}

int main() {
  const host::PlatformAscendC platform = host::get_ascendc_platform();
  std::printf("%" PRId64 " + %" PRId64 " cores, %" PRId64
              " bytes of UB, %" PRId64 " of L1\n",
              platform.get_core_num_aic(), platform.get_core_num_aiv(),
              platform.get_core_mem_size(host::CoreMemType::UB),
              platform.get_core_mem_size(host::CoreMemType::L1));
  std::printf("a TPipe has %d of L1\n", static_cast<int>(TOTAL_L1_SIZE));
  float first[8] = {}, second[8] = {};
  report("automatic", try_launch(automatic, 1, first));
  report("buffer", try_launch(buffer, 1, second, ELEMENTS));
  std::printf("%g %g\n", first[7], second[7]);
  report("large buffer", try_launch(buffer, 1, second, 90000));
  report("6 blocks", try_launch(meet, 6));
  report("7 blocks", try_launch(meet, 7));
}
