// y = max(x + bias, 0) for the rows of a matrix of any shape. It has no host
// code: test_bias_relu.py compiles it for each ELEMENT, and launches it.

#include <asc_builtins.h>

#include <algorithm>

#ifndef ELEMENT
#define ELEMENT float
#endif
using T = ELEMENT;

struct Tiling {
  int64_t rows, columns;
};

[[asc::kernel]] void biasRelu(const T *x, const T *bias, T *y, Tiling tiling) {
  constexpr int64_t tile = 1024;
  const auto [rows, columns] = tiling;
  asc::GlobalTensor gx(x, rows * columns), gbias(bias, columns);
  asc::GlobalTensor gy(y, rows * columns);
  for (int64_t column = 0; column < columns; column += tile) {
    const int64_t count = std::min(tile, columns - column);
    const asc::DataCopyExtParams piece{1, count * int64_t{sizeof(T)}, 0, 0};
    asc::LocalTensorAuto<T> b(tile);
    asc::data_copy_pad(b, gbias[column], piece, {});
    for (int64_t row = asc::get_block_idx(); row < rows;
         row += asc::get_block_num()) {
      asc::LocalTensorAuto<T> a(tile);
      asc::data_copy_pad(a, gx[(row * columns) + column], piece, {});
      asc::add_relu(a, a, b, count);
      asc::data_copy_pad(gy[(row * columns) + column], a, piece);
    }
  }
}
