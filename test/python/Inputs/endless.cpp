// Kernels that do not end, at least not by themselves.

#include <asc_builtins.h>

[[asc::kernel]] void stays(float *out, uint32_t step) {
  const asc::LocalTensorAuto<float> tile(64);
  asc::duplicate(tile, 2.0f, 64);
  for (uint32_t at = 0; at < 64; at += step)
    asc::data_copy(asc::GlobalTensor(out)[64 * asc::get_block_idx()], tile, 64);
}

/// Only the last block is slow, so the launching thread may have nothing to do.
[[asc::kernel]] void computes(float *out, uint32_t step) {
  float x = 0;
  if (asc::get_block_idx() + 1 == asc::get_block_num())
    for (int64_t turn = step; turn < INT64_MAX; ++turn)
      x = (x * 0.5f) + 1;
  out[64 * asc::get_block_idx()] = x;
}

[[asc::kernel]] void holdsUpBarrier(float *out, uint32_t step) {
  float x = 0;
  for (int64_t turn = step; asc::get_block_idx() == 0 && turn < INT64_MAX;)
    x += static_cast<float>(++turn);
  asc::sync_all();
  out[64 * asc::get_block_idx()] = x;
}

[[asc::kernel]] void circles(float *, uint32_t step) {
  while (step == 0)
    asc::sync_all();
}

[[asc::kernel]] void polls(float *flag, uint32_t) {
  do
    asc::data_cache_clean_and_invalid(asc::CacheLine::SINGLE_CACHE_LINE,
                                      asc::GlobalTensor(flag));
  while (*flag == 0);
}
