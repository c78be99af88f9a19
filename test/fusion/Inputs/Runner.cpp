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

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using Kernel = void(void *, void *, void *, void *, int64_t, int64_t, int64_t);
extern Kernel *const kernels[];

namespace {
struct Request {
  int64_t kernel, blocks, bytes;
  int64_t offsets[4];
  int64_t size, length, flag;
};

/// Fixes the alignment of each pointer, which generated code may test.
struct alignas(64) Line {
  char bytes[64];
};
} // namespace

int main() {
  Request request;
  while (std::fread(&request, sizeof(request), 1, stdin) == 1) {
    std::vector<Line> lines((request.bytes / sizeof(Line)) + 1);
    char *memory = reinterpret_cast<char *>(lines.data());
    if (std::fread(memory, request.bytes, 1, stdin) != 1)
      return 1;
    const auto pointer = [&](int i) { return &memory[request.offsets[i]]; };
    if (const auto error =
            asc::try_launch(kernels[request.kernel], request.blocks, pointer(0),
                            pointer(1), pointer(2), pointer(3), request.size,
                            request.length, request.flag)) {
      std::fprintf(stderr, "%s\n", error->what());
      return 1;
    }
    std::fwrite(memory, request.bytes, 1, stdout);
  }
}
