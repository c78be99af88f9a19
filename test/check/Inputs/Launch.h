//===- Launch.h - Runs a kernel and says how it ended ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CHECK_LAUNCH_H
#define CHECK_LAUNCH_H

#include <asc_builtins.h>

#include <cstdio>

/// Prints `clean`, or after the report `error:` and the message.
template <class Kernel, class... Args>
void run(Kernel kernel, Args... args) {
  if (const auto error = asc::try_launch(kernel, 1, args...))
    std::fprintf(stderr, "error: %s\n", error->what());
  else
    std::fputs("clean\n", stderr);
}

inline void flag(asc::HardEvent event, int id = 0) {
  asc::set_flag(event, id);
  asc::wait_flag(event, id);
}

#endif // CHECK_LAUNCH_H
