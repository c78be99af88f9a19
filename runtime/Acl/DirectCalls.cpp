//===- DirectCalls.cpp - Launches under ICPU_RUN_KF -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Launch.h"
#include "Launch/Registry.h"
#include "Support/Failure.h"
#include "asc/abi/ops.h"
#include "asc/host/acl_abi.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <optional>

using namespace asc_runtime;

namespace {
enum class Mode : uint8_t { Mix, Cube, Vector };

struct Calls {
  int64_t blocks = 0;
  bool hasLaunched = false;
  FailurePtr failure;
};
} // namespace

static std::atomic<Mode> kernelMode = Mode::Mix;
static thread_local std::optional<Calls> calls;

/// `Mix` is also what a test has that never sets a mode, so it suits any
/// kernel.
static void checkMode(const asc_abi::Kernel &kernel) {
  const Mode mode = kernelMode;
  const auto contradicts = [&](const asc_abi::Image &image) {
    return image.target == asc_abi::Target::Cpu &&
           (image.coreKind == CoreKind::Cube) != (mode == Mode::Cube);
  };
  if (mode != Mode::Mix &&
      std::any_of(kernel.images, kernel.images + kernel.imageCount,
                  contradicts))
    std::fprintf(
        stderr,
        "asc: warning: the kernel mode is %s, but kernel '%s' has code "
        "for the %s cores, and runs on those\n",
        mode == Mode::Cube ? "AIC_MODE" : "AIV_MODE", kernel.name,
        mode == Mode::Cube ? "vector" : "cube");
}

void asc_abi::asc_rt_set_kernel_mode(int mode) noexcept {
  kernelMode = static_cast<Mode>(mode);
}

void asc_abi::asc_rt_begin_calls(int64_t blocks) noexcept {
  calls.emplace().blocks = blocks;
}

bool asc_abi::asc_rt_is_kernel(Stub stub) noexcept { return isKernel(stub); }

bool asc_abi::asc_rt_call_kernel(Stub stub, const Argument *arguments,
                                 size_t count) noexcept {
  if (!calls)
    return false;
  calls->hasLaunched = true;
  if (!calls->failure)
    calls->failure = catchFailure([&] {
      checkMode(findKernel(stub));
      Launch(stub, calls->blocks, arguments, count).run();
    });
  return true;
}

asc_abi::Failure *asc_abi::asc_rt_end_calls() noexcept {
  Calls ended = std::move(calls).value_or(Calls{});
  calls.reset();
  if (!ended.hasLaunched)
    return new Failure{"the function that was given to ICPU_RUN_KF is no "
                       "kernel, and called none"};
  return ended.failure.release();
}
