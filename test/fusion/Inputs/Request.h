//===- Request.h - A launch of a generated kernel -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef FUSION_REQUEST_H
#define FUSION_REQUEST_H

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using Kernel = void(void *, void *, void *, void *, int64_t, int64_t, int64_t);
extern Kernel *const kernels[];

class Request {
public:
  /// Takes the arguments from stdin, and then the bytes of global memory.
  bool read() {
    if (std::fread(&head, sizeof(head), 1, stdin) != 1)
      return false;
    lines.assign((head.bytes / sizeof(Line)) + 1, {});
    return std::fread(lines.data(), head.bytes, 1, stdin) == 1;
  }

  auto launch() {
    return asc::try_launch(kernels[head.kernel], head.blocks, getPointer(0),
                           getPointer(1), getPointer(2), getPointer(3),
                           head.size, head.length, head.flag);
  }

  /// Whether the kernel expects another launch to answer it.
  bool talks() const { return head.talks != 0; }
  char *getMemory() { return reinterpret_cast<char *>(lines.data()); }
  int64_t getBytes() const { return head.bytes; }

  void writeMemory() const { std::fwrite(lines.data(), head.bytes, 1, stdout); }

private:
  /// Fixes the alignment of each pointer, which generated code may test.
  struct alignas(64) Line {
    char bytes[64];
  };

  char *getPointer(int index) { return getMemory() + head.offsets[index]; }

  struct {
    int64_t kernel, blocks, bytes, talks;
    int64_t offsets[4];
    int64_t size, length, flag;
  } head;
  std::vector<Line> lines;
};

#endif // FUSION_REQUEST_H
