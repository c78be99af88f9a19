//===- abi.h - Where the host API and the runtime meet --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only plain types cross here and nothing throws, so programs may use any C++
// library, with or without exceptions. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_ABI_H
#define ASC_HOST_ABI_H

#include <stddef.h>
#include <stdint.h>

namespace asc_abi {

struct Chip;
/// Why a call failed; null means that it did not. The caller frees it.
struct Failure;
struct Stream;

/// A kernel's address in host code.
using Stub = void (*)();

/// One argument of a kernel, already converted to its parameter's type.
struct Argument {
  const void *data;
  size_t size;
};

extern "C" {

const char *asc_rt_failure_message(const Failure *failure) noexcept;
void asc_rt_free_failure(Failure *failure) noexcept;
/// Prints the failure and aborts, for callers that cannot throw.
[[noreturn]] void asc_rt_abort(const Failure *failure) noexcept;

/// Describes the variant `name`. If that is null or names none, describes the
/// one that the program runs on.
Failure *asc_rt_describe_chip(const char *name, Chip *chip) noexcept;

/// Runs a kernel and waits for it.
Failure *asc_rt_launch(Stub stub, int64_t blocks, const Argument *arguments,
                       size_t count) noexcept;

Stream *asc_rt_create_stream() noexcept;
/// Waits for the stream, and prints a failure that nobody has asked for.
void asc_rt_destroy_stream(Stream *stream) noexcept;
/// Copies the arguments and queues the launch.
void asc_rt_stream_launch(Stream *stream, Stub stub, int64_t blocks,
                          const Argument *arguments, size_t count) noexcept;
/// Waits for the stream, and returns its first failure since the last call.
Failure *asc_rt_stream_synchronize(Stream *stream) noexcept;

/// Allocates `count` zeroed elements of device memory.
Failure *asc_rt_allocate(size_t count, size_t elementBytes, size_t alignment,
                         void **memory) noexcept;
void asc_rt_deallocate(void *memory) noexcept;
/// Either side may be the device's.
Failure *asc_rt_copy(void *to, const void *from, size_t bytes) noexcept;

/// Copies up to `capacity` bytes of the last report on metrics to `text`, and
/// returns how many it has.
size_t asc_rt_copy_metrics_report(char *text, size_t capacity) noexcept;

} // extern "C"
} // namespace asc_abi

#endif // ASC_HOST_ABI_H
