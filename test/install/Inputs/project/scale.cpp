#include "kernels.h"

#include <asc_builtins.h>

[[asc::kernel]] static void scale(float *data, float factor) {
  asc::GlobalTensor global(data + kTile * asc::get_block_idx(), kTile);
  asc::LocalTensorAuto<float> tile(kTile);
  asc::data_copy(tile, global, kTile);
  asc::muls(tile, tile, factor, kTile);
  asc::data_copy(global, tile, kTile);
}

Kernel getScale() { return scale; }
