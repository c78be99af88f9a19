//===- Streams.cpp - The calls behind asc::Stream -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Stream.h"
#include "Support/Failure.h"
#include "asc/host/abi.h"

#include <cstdio>

using namespace asc_runtime;

struct asc_abi::Stream : asc_runtime::Stream {};

asc_abi::Stream *asc_abi::asc_rt_create_stream() noexcept {
  return std::make_unique<Stream>().release();
}

void asc_abi::asc_rt_destroy_stream(Stream *stream) noexcept {
  if (!stream)
    return;
  if (const FailurePtr failure{asc_rt_stream_synchronize(stream)})
    std::fprintf(stderr, "asc: error that no synchronize reported: %s\n",
                 failure->message.c_str());
  delete stream;
}

void asc_abi::asc_rt_stream_launch(Stream *stream, Stub stub, int64_t blocks,
                                   const Argument *arguments,
                                   size_t count) noexcept {
  try {
    Launch launch(stub, blocks, arguments, count);
    MemoryUse memory = launch.getMemoryUse();
    stream->push({[launch = std::move(launch)](auto &) { launch.run(); },
                  std::move(memory)});
  } catch (const std::exception &) {
    // A refusal is queued too, so that errors keep their order.
    stream->push({[refusal = std::current_exception()](auto &) {
      std::rethrow_exception(refusal);
    }});
  }
}

asc_abi::Failure *asc_abi::asc_rt_stream_synchronize(Stream *stream) noexcept {
  // Launches that other threads add from now on are not ours to wait for.
  const uint64_t end = stream->getEnd();
  stream->wait(end);
  return catchFailure([&] {
           if (const std::exception_ptr failure = stream->takeFailure(end))
             std::rethrow_exception(failure);
         })
      .release();
}
