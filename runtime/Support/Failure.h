//===- Failure.h - Errors on their way to the host API --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_FAILURE_H
#define ASC_RUNTIME_SUPPORT_FAILURE_H

#include "Support/Message.h"
#include "asc/host/abi.h"

#include <exception>
#include <memory>
#include <stdexcept>
#include <string>

struct asc_abi::Failure {
  std::string message;
};

namespace asc_runtime {

using FailurePtr = std::unique_ptr<asc_abi::Failure>;

/// Ends the current host call with an error whose message is `parts`.
template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts &...parts) {
  throw std::runtime_error(concat(parts...));
}

/// Runs `action`, and returns what it throws, since no exception may cross the
/// C interface.
template <typename Action>
FailurePtr catchFailure(const Action &action) {
  try {
    action();
    return nullptr;
  } catch (const std::exception &error) {
    return std::make_unique<asc_abi::Failure>(asc_abi::Failure{error.what()});
  }
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_FAILURE_H
