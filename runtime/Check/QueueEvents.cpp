//===- QueueEvents.cpp - What a TPipe tells the checker -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/QueueEvents.h"

#include "Check/Garbage.h"
#include "Core/Queue.h"

using namespace asc_runtime;

void asc_runtime::noteBuffers(Checker &checker, Site site, const Buffer &first,
                              bool isQueue) {
  const auto kind = isQueue ? Tensor::Kind::QueueBuffer : Tensor::Kind::Buffer;
  for (const Buffer *it = &first; it != &first + first.groupSize; ++it)
    checker.getTensors().add(it->id,
                             {kind, it->owner, site, it->offset, it->bytes});
}

void asc_runtime::noteTaken(Checker &checker, Buffer &buffer) {
  const int64_t turn = (getTurn(buffer.allocation) + 1) & getTurn(INT64_MAX);
  buffer.allocation = buffer.id + (turn << kTurnShift);
  checker.getTensors().handOut(buffer.allocation);
  if (turn != 1)
    checker.getGarbage().onReuse(
        asc_abi::getSpace(static_cast<int64_t>(buffer.memory)), buffer.offset,
        buffer.bytes);
}

void asc_runtime::noteFreed(Checker &checker, Site site, const Buffer &buffer) {
  checker.getTensors().setEnd(buffer.id, site);
}

void asc_runtime::noteSet(Checker &checker, Site site, const char *call,
                          const Buffer &buffer) {
  if (buffer.flag)
    checker.setFlag({buffer.flag->event, buffer.flag->id},
                    {site, call, buffer.owner});
}

void asc_runtime::noteWait(Checker &checker, Site site, const char *call,
                           const Buffer &buffer) {
  if (buffer.flag)
    checker.waitFlag({buffer.flag->event, buffer.flag->id},
                     {site, call, buffer.owner});
}
