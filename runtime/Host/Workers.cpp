//===- Workers.cpp - The threads that run blocks --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ThreadSanitizer cannot see how oneTBB orders its tasks. So this file is never
// compiled with it, and tells it the order.
//
//===----------------------------------------------------------------------===//

#include "Host/Workers.h"

#include "Core/Immortal.h"
#include "Core/Sanitizers.h"
#include "Host/Settings.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <optional>

using namespace asc_runtime;

namespace {

/// Our share of oneTBB's threads. An arena leaves the program's own use of
/// oneTBB alone.
struct Workers {
  explicit Workers(int threads) : arena(threads) {
    if (threads > tbb::info::default_concurrency())
      limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    arena.initialize();
  }

  std::optional<tbb::global_control> limit;
  tbb::task_arena arena;
};

} // namespace

static tbb::task_arena &getArena() {
  static Immortal workers(new Workers(getSettings().threads));
  return (*workers).arena;
}

void asc_runtime::runOnWorkers(int times, void (*work)(void *), void *job) {
  char start = 0, end = 0;
  const auto task = [&](int) {
    tellSanitizer(__tsan_acquire, &start);
    work(job);
    tellSanitizer(__tsan_release, &end);
  };
  tellSanitizer(__tsan_release, &start);
  getArena().execute([&] {
    // Without isolation, a short launch could get stuck helping a long one; and
    // without its own context, a cancelled caller would skip the blocks.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_for(0, times, task, tbb::simple_partitioner(), context);
    });
  });
  tellSanitizer(__tsan_acquire, &end);
}
