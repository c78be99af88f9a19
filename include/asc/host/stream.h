//===- stream.h - Run kernels in order, in the background -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_STREAM_H
#define ASC_HOST_STREAM_H

#include "asc/host/abi.h"
#include "asc/host/error.h"
#include "asc/host/launch.h"

#include <optional>

namespace asc {

/// A queue of launches that run one after another while the host goes on.
/// Several threads may share one. A moved-from stream may only be destroyed or
/// assigned to.
class Stream {
public:
  /// Creates an empty stream.
  Stream() : handle(asc_abi::asc_rt_create_stream()) {}

  /// Takes over the launches of `other`.
  Stream(Stream &&other) noexcept : handle(other.handle) {
    other.handle = nullptr;
  }

  /// Ends this stream as the destructor does, then takes over `other`.
  Stream &operator=(Stream &&other) noexcept {
    if (this != &other) {
      asc_abi::asc_rt_destroy_stream(handle);
      handle = other.handle;
      other.handle = nullptr;
    }
    return *this;
  }

  /// Waits for all launches. Prints to stderr an error that no `synchronize`
  /// has reported.
  ~Stream() { asc_abi::asc_rt_destroy_stream(handle); }

  /// Queues a launch, as `asc::launch` describes it, and returns at once. The
  /// arguments are copied; what they point to must live until the kernel ends.
  /// Any error waits for `synchronize`, and later launches still run.
  template <typename... Params>
  void launch(void (*kernel)(Params...), int64_t blocks,
              asc_host_detail::Converted<Params>... args) {
    asc_host_detail::Call<Params...>(kernel, args...).enqueue(handle, blocks);
  }

  /// Waits for the launches queued so far, then throws the first `Error` since
  /// the last call. Under -fno-exceptions it prints the error and aborts.
  ASC_THROWS void synchronize() {
    asc_host_detail::throwIfFailed(asc_abi::asc_rt_stream_synchronize(handle));
  }

  /// Like `synchronize`, but returns the error, or nothing if all went well.
  [[nodiscard]] std::optional<Error> try_synchronize() {
    return asc_host_detail::takeError(
        asc_abi::asc_rt_stream_synchronize(handle));
  }

private:
  asc_abi::Stream *handle;
};

} // namespace asc

#endif // ASC_HOST_STREAM_H
