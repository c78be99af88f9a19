#include "kernels.h"

#include <asc_builtins.h>

[[asc::kernel]] static void fill(float *out, float value) {
  asc::GlobalTensor global(out + kTile * asc::get_block_idx(), kTile);
  asc::LocalTensorAuto<float> tile(kTile);
  asc::duplicate(tile, value, kTile);
  asc::data_copy(global, tile, kTile);
}

Kernel getFill() { return fill; }
