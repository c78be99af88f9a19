//===- Core.h - One simulated core ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All of a core's state is in its CoreState and none in a thread, so that cores
// may share a thread or move between threads.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_CORE_H
#define ASC_RUNTIME_CORE_CORE_H

#include "Core/Allocations.h"
#include "Core/DebugState.h"
#include "Core/LaunchPlan.h"
#include "Core/LoopWatch.h"
#include "Core/Observer.h"
#include "Core/Output.h"
#include "Core/Pipe.h"
#include "asc/abi/loops.h"
#include "asc/abi/memories.h"

#include <any>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace asc_runtime {

class Fiber;
class Scheduler;
class CrossCoreState;

class CoreState : public asc_abi::WatchedCore {
public:
  /// Gives a core back to the pool.
  struct Release {
    void operator()(CoreState *core) const;
  };
  using Lease = std::unique_ptr<CoreState, Release>;

  /// Takes an idle core, or makes one. Its UB holds what its last block left.
  static Lease acquire();

  /// Recovers the whole core from the part that generated code was given.
  static CoreState &from(asc_abi::Core *core) {
    return *static_cast<CoreState *>(core);
  }

  /// Runs one task, from the state in which every task starts. What it prints
  /// goes to `output`, also if it throws a Fault.
  void runTask(const LaunchPlan &plan, int64_t task,
               const void *packedArguments, Output &output);

  const LaunchPlan &getPlan() const { return *plan; }

  /// Appends to the block's output.
  void print(asc_abi::Site site, std::string_view text);

  /// Where the launch adds up its regions.
  Metrics &getMetrics() { return output->metrics; }

  LaunchState &getLaunchState() { return output->launchState; }

  /// Sets `observer` for the rest of the block. The core keeps the one that
  /// `make` returns for its later blocks.
  template <class Make>
  void attachObserver(const Make &make) {
    if (!keptObserver)
      keptObserver = make();
    observer = pipe.getEvents().observer = keptObserver.get();
  }

  CoreKind kind = CoreKind::Vector;
  /// Its number in the launch.
  int64_t task = 0;
  /// Null unless the kernel is checked.
  Observer *observer = nullptr;
  /// The kernel's variables lie below this.
  const void *stackTop = nullptr;
  /// Whether any core of its kernel may.
  bool mayPrint = false;
  AllocationCache allocations;
  DebugState debug;
  /// What the ops of Matmul keep from block to block, and how many objects
  /// this block has made.
  std::any matmuls;
  int64_t matmulCount = 0;
  Pipe pipe;
  LoopWatch loops{*this};
  Scheduler *scheduler = nullptr;
  /// Null if it runs on a thread's own stack.
  Fiber *fiber = nullptr;
  /// Only in a kernel whose cores may wait.
  CrossCoreState *crossCore = nullptr;
  /// Two bits for each byte of L0B; see Cube/SparseIndices.h.
  uint8_t sparseIndices[asc_abi::getInfo(asc_abi::Memory::L0B).bytes / 4] = {};

private:
  CoreState();
  ~CoreState();

  void startBlock();
  void endBlock();

  const LaunchPlan *plan = nullptr;
  Output *output = nullptr;
  std::unique_ptr<Observer> keptObserver;
  CoreState *nextIdle = nullptr;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_CORE_H
