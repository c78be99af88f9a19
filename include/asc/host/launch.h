//===- launch.h - Run a kernel and wait for it ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_LAUNCH_H
#define ASC_HOST_LAUNCH_H

#include "asc/host/abi.h"
#include "asc/host/error.h"

#include <optional>

namespace asc_host_detail {

template <typename T>
struct Identity {
  using Type = T;
};

/// Takes no part in deduction, so an argument converts as it would in a call.
template <typename T>
using Converted = typename Identity<T>::Type;

/// A kernel and its arguments, in the runtime's terms.
template <typename... Params>
struct Call {
  explicit Call(void (*kernel)(Params...), const Converted<Params> &...args)
      : stub(reinterpret_cast<asc_abi::Stub>(kernel)),
        arguments{{__builtin_addressof(args), sizeof(Params)}...} {}

  asc_abi::Failure *run(int64_t blocks) const {
    return asc_abi::asc_rt_launch(stub, blocks, arguments, sizeof...(Params));
  }

  void enqueue(asc_abi::Stream *stream, int64_t blocks) const {
    asc_abi::asc_rt_stream_launch(stream, stub, blocks, arguments,
                                  sizeof...(Params));
  }

  asc_abi::Stub stub;
  asc_abi::Argument arguments[sizeof...(Params) ? sizeof...(Params) : 1];
};

} // namespace asc_host_detail

namespace asc {

/// Runs `blocks` blocks of `kernel`, from 1 to 65535, and waits for them. The
/// arguments convert as in a call. Any number of threads may launch at once.
///
/// Throws `Error` if the launch is refused or a block faults; of several faults
/// it reports the lowest block's. Under -fno-exceptions it prints the error and
/// aborts.
template <typename... Params>
ASC_THROWS void launch(void (*kernel)(Params...), int64_t blocks,
                       asc_host_detail::Converted<Params>... args) {
  asc_host_detail::throwIfFailed(
      asc_host_detail::Call<Params...>(kernel, args...).run(blocks));
}

/// Like `launch`, but returns the error, or nothing if all went well.
template <typename... Params>
[[nodiscard]] std::optional<Error>
try_launch(void (*kernel)(Params...), int64_t blocks,
           asc_host_detail::Converted<Params>... args) {
  return asc_host_detail::takeError(
      asc_host_detail::Call<Params...>(kernel, args...).run(blocks));
}

} // namespace asc

#endif // ASC_HOST_LAUNCH_H
