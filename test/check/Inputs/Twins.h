//===- Twins.h - A faulty kernel and its mended twin ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CHECK_TWINS_H
#define CHECK_TWINS_H

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using Words = asc::GlobalTensor<int32_t>;

/// The words of a cache line.
constexpr int64_t kLine = 16;

inline void clean(const Words &word) {
  asc::data_cache_clean_and_invalid(asc::CacheLine::SINGLE_CACHE_LINE, word);
}

inline void writeBack(const Words &word) {
  clean(word);
  asc::data_sync_barrier(asc::MemDsbT::DDR);
}

inline void drain() { asc::pipe_barrier(asc::PipeID::PIPE_ALL); }

/// Ones that any pipe may use.
inline asc::LocalTensor<int32_t> makeOnes(int64_t offset = 0) {
  const asc::LocalTensor<int32_t> ones(asc::TPosition::VECCALC, offset, 512);
  asc::duplicate(ones, 1, 512);
  drain();
  return ones;
}

using Twin = void (*)(int32_t *data, int32_t *space, bool mended);

inline void run(Twin kernel, int64_t blocks, bool mended) {
  std::vector<int32_t> data(4096), space(4096);
  const auto error =
      asc::try_launch(kernel, blocks, data.data(), space.data(), mended);
  std::fprintf(stderr, "%s\n", error ? "fails" : "passes");
}

inline void runTwins(Twin kernel, int64_t blocks) {
  run(kernel, blocks, true);
  run(kernel, blocks, false);
}

#endif // CHECK_TWINS_H
