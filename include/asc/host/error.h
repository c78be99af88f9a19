//===- error.h - How the host learns of a fault ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_ERROR_H
#define ASC_HOST_ERROR_H

#include "asc/host/abi.h"

#include <optional>
#include <stdexcept>

// Marks functions that throw, or abort under -fno-exceptions. The two forms get
// different symbols, so that one program may hold files of both kinds.
#ifdef __cpp_exceptions
#define ASC_THROWS
#else
#define ASC_THROWS [[gnu::abi_tag("aborts")]]
#endif

namespace asc {

/// A kernel's fault, or a request that the runtime refused. `what()` of a fault
/// reads `kernel 'NAME', block N: FILE:LINE:COLUMN: KIND: DETAILS`.
class [[gnu::visibility("default")]] Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace asc

namespace asc_host_detail {

/// Frees `failure` and returns it as an error.
inline std::optional<asc::Error> takeError(asc_abi::Failure *failure) {
  if (!failure)
    return std::nullopt;
  asc::Error error(asc_abi::asc_rt_failure_message(failure));
  asc_abi::asc_rt_free_failure(failure);
  return error;
}

ASC_THROWS inline void throwIfFailed(asc_abi::Failure *failure) {
#ifdef __cpp_exceptions
  if (auto error = takeError(failure))
    throw asc::Error(*error);
#else
  if (failure)
    asc_abi::asc_rt_abort(failure);
#endif
}

} // namespace asc_host_detail

#endif // ASC_HOST_ERROR_H
