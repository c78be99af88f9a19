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
#include "Talk.h"

#include <cstring>
#include <utility>

[[asc::kernel]] static void answer(int32_t *memory, int64_t halfWords) {
  const Talk::Line flags(memory);
  int32_t round = 0;
  while (Talk::look(flags[Talk::kStop]) == 0) {
    if (Talk::look(flags[Talk::kQuestion]) == round)
      continue;
    for (int64_t at = Talk::kBytes / 4; at < halfWords; ++at)
      std::swap(memory[at], memory[halfWords + at]);
    Talk::publish(flags[Talk::kAnswer], ++round);
  }
}

[[asc::kernel]] static void stop(int32_t *memory) {
  Talk::publish(Talk::Line(memory)[Talk::kStop], 1);
}

static std::optional<asc::Error> launchBoth(Request &request) {
  auto *memory = reinterpret_cast<int32_t *>(request.getMemory());
  asc::Stream stream;
  stream.launch(answer, 1, memory, request.getBytes() / 8);
  auto error = request.launch();
  asc::launch(stop, 1, memory);
  stream.synchronize();
  std::memset(memory, 0, Talk::kBytes);
  return error;
}

int main() {
  for (Request request; request.read();) {
    if (const auto error =
            request.talks() ? launchBoth(request) : request.launch()) {
      std::fprintf(stderr, "%s\n", error->what());
      return 1;
    }
    request.writeMemory();
  }
}
