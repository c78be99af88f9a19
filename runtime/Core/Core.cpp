//===- Core.cpp - One simulated core --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"

#include "Core/Fault.h"
#include "Core/Signals.h"
#include "Support/ForkSafe.h"
#include "Support/Sanitizers.h"
#include "asc/abi/memories.h"
#include "asc/abi/ops.h"

#include <atomic>
#include <cstring>
#include <mutex>
#include <sys/mman.h>

using namespace asc_runtime;

// The pool is a stack, so that the next launch gets the core that is in cache.
// It has no destructor, since static ones may launch kernels too.
static ForkSafe<std::mutex> poolMutex;
static CoreState *firstIdle = nullptr;

CoreState::CoreState() : WatchedCore{} {
  // Mapped, so that the memories which no kernel touches cost nothing.
  void *memory = mmap(nullptr, asc_abi::kLocalBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  ub = static_cast<uint8_t *>(memory);
  subBlockNum = 1;
}

CoreState::~CoreState() { munmap(ub, asc_abi::kLocalBytes); }

CoreState::Lease CoreState::acquire() {
  {
    const std::scoped_lock lock(poolMutex);
    if (CoreState *core = firstIdle) {
      firstIdle = core->nextIdle;
      return Lease(core);
    }
  }
  return Lease(new CoreState);
}

void CoreState::Release::operator()(CoreState *core) const {
  const std::scoped_lock lock(poolMutex);
  core->nextIdle = firstIdle;
  firstIdle = core;
}

void CoreState::startBlock() {
  kind = plan->getKind(task);
  blockIdx = plan->getIndex(task);
  blockNum = plan->blocks;
  subBlockIdx = plan->getSubBlock(task);
  subBlockNum = plan->getCores(kind);
  std::memset(cmpMask, 0, sizeof(cmpMask));
  observer = pipe.getEvents().observer = nullptr;
  writtenBytes = 0;
  mayPrint = false;
  allocations.startBlock();
  loops.startBlock();
  matmulCount = 0;
  pipe.startBlock();
}

void asc_abi::asc_rt_fence_streamed_stores(Core *core, Site) {
#ifdef __x86_64__
  // A full fence would also hold back the next tile's loads.
  __builtin_ia32_sfence();
#else
  std::atomic_thread_fence(std::memory_order_release);
#endif
  core->hasStreamed = 0;
}

void CoreState::endBlock() {
  if (hasStreamed)
    asc_rt_fence_streamed_stores(this, nullptr);
}

namespace {
/// Thrown through a kernel's code to end it without a fault.
struct EarlyEnd : std::exception {};
} // namespace

void asc_abi::asc_rt_end_core(Core *, Site) { throw EarlyEnd(); }

static void enter(asc_abi::Entry entry, CoreState &core,
                  const void *packedArguments) {
  try {
    runKernelCode(entry, &core, packedArguments);
  } catch (const EarlyEnd &) {
    return;
  }
}

void CoreState::runTask(const LaunchPlan &plan, int64_t task,
                        const void *packedArguments, Output &output) {
  const HiddenAccesses hidden;
  this->plan = &plan;
  this->task = task;
  this->output = &output;
  startBlock();
  stackTop = __builtin_frame_address(0);
  try {
    enter(kind == CoreKind::Cube ? plan.cubeEntry : plan.vectorEntry, *this,
          packedArguments);
    if (observer)
      observer->endBlock();
  } catch (Fault &fault) {
    if (observer)
      observer->explain(fault);
    endBlock();
    throw;
  } catch (...) {
    endBlock();
    throw;
  }
  endBlock();
  if (mayPrint)
    output.end(task);
}

void CoreState::print(Site site, std::string_view text) {
  if (!output->print(task, text, plan->printsAtOnce))
    fault(site, FaultKind::BadArgument, "a launch may print at most ",
          Output::kMaxBytes, " bytes");
}
