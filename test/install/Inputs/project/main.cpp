#include "kernels.h"

#include <asc/host.h>
#include <cstdio>

int main() {
  float data[4 * kTile] = {};
  asc::launch(getFill(), 4, data, 3);
  asc::launch(getScale(), 2, data, 0.5f);
  std::printf("first %g, last %g\n", data[0], data[4 * kTile - 1]);
}
