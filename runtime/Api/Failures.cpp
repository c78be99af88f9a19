//===- Failures.cpp - Errors on their way to the host API -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Failure.h"

#include "asc/abi.h"

#include <cstdio>
#include <cstdlib>

[[noreturn]] static void abortWith(const std::string &message) {
  // abort() would drop what the program has printed so far.
  std::fflush(stdout);
  std::fprintf(stderr, "asc: error: %s\n", message.c_str());
  std::abort();
}

const char *asc_abi::asc_rt_failure_message(const Failure *failure) noexcept {
  return failure->message.c_str();
}

void asc_abi::asc_rt_free_failure(Failure *failure) noexcept { delete failure; }

void asc_abi::asc_rt_abort(const Failure *failure) noexcept {
  abortWith(failure->message);
}

void asc_abi::asc_rt_device_only(const char *what) {
  abortWith(asc_runtime::concat("host code reached '", what,
                                "', which only runs in a kernel that "
                                "asc::launch has started"));
}
