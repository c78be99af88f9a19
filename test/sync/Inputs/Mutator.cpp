//===- Mutator.cpp - Launches kernels without each inserted sync ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For each request on stdin, writes global memory as the kernel leaves it, and
// then a line: `fault`, or the number of each inserted sync that ran, negative
// if the checker does not miss it. On stderr, a form feed comes before and
// after what the launch with all its syncs reports.
//
//===----------------------------------------------------------------------===//

#include "../../fusion/Inputs/Request.h"

#include <set>

/// Needs ASC_THREADS=1.
static std::set<int64_t> inserted;

/// The number of the sync that the checker is not told of, or -1.
static int64_t dropped = -1;

// The linker diverts the calls by which a kernel tells the checker of its sync.
// NOLINTBEGIN(readability-identifier-naming): the linker sets these names.
extern "C" {
void __real_asc_rt_check_set_flag(void *, void *, int64_t, int64_t, int64_t);
void __wrap_asc_rt_check_set_flag(void *core, void *site, int64_t event,
                                  int64_t id, int64_t number) {
  inserted.insert(number);
  if (number != dropped)
    __real_asc_rt_check_set_flag(core, site, event, id, number);
}

void __real_asc_rt_check_wait_flag(void *, void *, int64_t, int64_t, int64_t);
void __wrap_asc_rt_check_wait_flag(void *core, void *site, int64_t event,
                                   int64_t id, int64_t number) {
  if (number != dropped)
    __real_asc_rt_check_wait_flag(core, site, event, id, number);
}

void __real_asc_rt_check_barrier(void *, void *, int64_t, int64_t);
void __wrap_asc_rt_check_barrier(void *core, void *site, int64_t pipe,
                                 int64_t number) {
  inserted.insert(number);
  if (number != dropped)
    __real_asc_rt_check_barrier(core, site, pipe, number);
}

void __real_asc_rt_check_scalar_barrier(void *, void *, int64_t, int64_t);
void __wrap_asc_rt_check_scalar_barrier(void *core, void *site, int64_t memory,
                                        int64_t number) {
  if (number != dropped)
    __real_asc_rt_check_scalar_barrier(core, site, memory, number);
}

void __real_asc_rt_check_clean(void *, void *, void *, int64_t, int64_t,
                               int64_t);
void __wrap_asc_rt_check_clean(void *core, void *site, void *address,
                               int64_t entire, int64_t target, int64_t number) {
  if (number != dropped)
    __real_asc_rt_check_clean(core, site, address, entire, target, number);
}
}
// NOLINTEND(readability-identifier-naming)

int main() {
  for (Request request; request.read();) {
    Request whole = request;
    dropped = -1;
    inserted.clear();
    std::fputs("\f", stderr);
    const auto error = whole.launch();
    std::fprintf(stderr, "%s\f", error ? error->what() : "");
    whole.writeMemory();
    if (error) {
      std::puts("fault");
      continue;
    }

    inserted.erase(0);
    for (const int64_t number : std::set(inserted)) {
      dropped = number;
      const bool isMissed = Request(request).launch().has_value();
      std::printf("%d ", static_cast<int>(isMissed ? number : -number));
    }
    std::puts("");
  }
}
