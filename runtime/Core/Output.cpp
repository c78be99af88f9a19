//===- Output.cpp - What a launch's blocks print --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Output.h"

#include <cstdio>
#include <utility>

using namespace asc_runtime;

void Output::keep(int64_t block, std::string &text) {
  const std::scoped_lock lock(mutex);
  texts[block] = std::exchange(text, {});
}

void Output::write(int64_t lastBlock) const {
  metrics.report();
  if (texts.empty())
    return;
  // Keeps other launches' text from coming in between.
  flockfile(stdout);
  for (const auto &[block, text] : texts)
    if (block <= lastBlock)
      std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  funlockfile(stdout);
}
