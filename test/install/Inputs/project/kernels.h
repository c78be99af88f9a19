#ifndef KERNELS_H
#define KERNELS_H

/// Each block of a kernel handles one tile.
constexpr long kTile = 64;

using Kernel = void (*)(float *data, float scalar);
Kernel getFill();
Kernel getScale();

#endif // KERNELS_H
