//===- Runner.cpp - Launches generated kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads requests from stdin, each followed by the bytes of global memory, and
// writes those bytes to stdout as the kernel leaves them.
//
//===----------------------------------------------------------------------===//

#include "Request.h"

int main() {
  for (Request request; request.read();) {
    if (const auto error = request.launch()) {
      std::fprintf(stderr, "%s\n", error->what());
      return 1;
    }
    request.writeMemory();
  }
}
