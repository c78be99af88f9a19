//===- Outcome.h - What a kernel must write, or fault with ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef EXEC_OUTCOME_H
#define EXEC_OUTCOME_H

#include "Expect.h"

#include <asc_builtins.h>

#include <string>
#include <vector>

/// Expects the kernel to write these numbers.
template <typename Kernel, typename... Args>
void expectOutput(const std::vector<int64_t> &expected, Kernel kernel,
                  Args... args) {
  std::vector<int64_t> out(expected.size(), -1);
  asc::launch(kernel, 1, out.data(), args...);
  for (size_t i = 0; i < out.size(); ++i)
    EXPECT_EQ(out[i], expected[i]);
}

/// Expects a fault whose message has `text` in it.
template <typename Kernel, typename... Args>
void expectFault(const char *text, Kernel kernel, Args... args) {
  if (kOnDevice)
    return;
  const auto error = asc::try_launch(kernel, 1, args...);
  const std::string message = error ? error->what() : "no fault";
  if (message.find(text) != std::string::npos)
    return;
  std::fprintf(stderr, "expected \"%s\" in \"%s\"\n", text, message.c_str());
  std::exit(1);
}

#endif // EXEC_OUTCOME_H
