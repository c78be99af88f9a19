//===- Launch.cpp - One checked request to run a kernel -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Launch.h"

#include "Ascend/Device.h"
#include "Ascend/Launch.h"
#include "Core/Scheduler.h"
#include "Launch/Blocks.h"
#include "Launch/Cpu.h"
#include "Launch/Registry.h"
#include "Launch/Settings.h"
#include "Launch/Target.h"
#include "Support/Failure.h"
#include "Timeline/Tracer.h"
#include "asc/abi/isa.h"
#include "asc/host/acl_abi.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>

using namespace asc_runtime;
using asc_abi::Image;
using asc_abi::Kernel;
using asc_abi::Target;

static std::atomic<uint64_t> nextTilingKey = 0;

void asc_abi::asc_rt_set_tiling_key(uint64_t key) noexcept {
  nextTilingKey = key;
}

template <typename... Parts>
[[noreturn]] static void refuse(const Kernel &kernel, const Parts &...parts) {
  fail("kernel '", kernel.name, "': ", parts...);
}

/// Refuses unless the kernel has code for this machine.
static void checkImages(const Kernel &kernel) {
  for (uint32_t index = 0; index < kernel.imageCount; ++index)
    if (const uint32_t number = kernel.images[index].architecture;
        number != asc_abi::kArchitecture.number)
      refuse(kernel, "it was compiled for dav-", number, ", but ",
             getModelledChip().name, " is a ", asc_abi::kArchitecture.name);
  const bool wasAsked = getSettings().device.has_value();
  if (getTarget() == Target::Ascend) {
    if (!findImage(kernel, Target::Ascend))
      refuse(kernel,
             wasAsked ? "ASC_DEVICE is 'ascend'"
                      : "the program runs on the NPU",
             ", but the kernel has no Ascend image; compile it with "
             "-fplugin-arg-asc-target=cpu,ascend");
    return;
  }
  const Image *image = findImage(kernel, Target::Cpu);
  if (!image) {
    const FailurePtr why =
        wasAsked ? nullptr : catchFailure(ascend::Device::get);
    refuse(kernel,
           "it has no CPU image; compile it with "
           "-fplugin-arg-asc-target=cpu",
           why ? concat(" (", why->message, ")") : "");
  }
  const char *isa = asc_abi::getName(image->isa);
  if (!supports(image->isa))
    refuse(kernel, "it was compiled for ",
           isa ? isa : "an unknown instruction set",
           ", which this CPU lacks; choose another instruction set with "
           "-fplugin-arg-asc-cpu-isa=NAME");
}

static LaunchPlan makePlan(const Kernel &kernel, int64_t blocks) {
  checkImages(kernel);
  LaunchPlan plan;
  plan.chip = &getModelledChip();
  plan.blocks = blocks;
  plan.printsAtOnce = getSettings().printsAtOnce;
  plan.tilingKey = nextTilingKey;
  for (uint32_t index = 0; index < kernel.imageCount; ++index) {
    const Image &image = kernel.images[index];
    if (image.target != Target::Cpu)
      continue;
    const bool isCube = image.coreKind == CoreKind::Cube;
    ++(isCube ? plan.cubes : plan.vectors);
    (isCube ? plan.cubeEntry : plan.vectorEntry) = image.entry;
    plan.cooperates |= image.cooperates;
  }
  return plan;
}

Launch::Launch(asc_abi::Stub stub, int64_t blocks,
               const asc_abi::Argument *arguments, size_t count)
    : kernel(&findKernel(stub)), plan(makePlan(*kernel, blocks)) {
  if (blocks < 1 || blocks > kMaxBlocks)
    refuse(*kernel, "bad argument: the number of blocks is ", blocks,
           ", but must be in [1, ", kMaxBlocks, "]");
  pack(arguments, count);
}

void Launch::pack(const asc_abi::Argument *arguments, size_t count) {
  if (count != kernel->parameterCount)
    refuse(*kernel, "bad argument: the number of arguments is ", count,
           ", but the kernel was compiled with ", kernel->parameterCount);

  packed.resize((kernel->argumentBytes + sizeof(Chunk) - 1) / sizeof(Chunk));
  auto *bytes = reinterpret_cast<std::byte *>(packed.data());
  for (size_t i = 0; i < count; ++i) {
    const asc_abi::Parameter &parameter = kernel->parameters[i];
    if (arguments[i].size != parameter.size)
      refuse(*kernel, "bad argument: argument ", i + 1, " has ",
             arguments[i].size, " bytes, but the kernel was compiled with ",
             parameter.size);
    std::memcpy(bytes + parameter.offset, arguments[i].data, parameter.size);
  }
}

void Launch::lend(const asc_abi::Array *arrays, size_t count) {
  static std::atomic<uint64_t> loans = 0;
  plan.arrays = arrays;
  plan.arrayCount = count;
  plan.loan = ++loans;
}

static bool followsPointers(const Kernel &kernel) {
  return std::any_of(kernel.images, kernel.images + kernel.imageCount,
                     std::mem_fn(&asc_abi::Image::followsPointers));
}

MemoryUse Launch::getMemoryUse() const {
  MemoryUse use;
  use.addresses = findAddresses(packed.data(), kernel->argumentBytes);
  use.followsPointers = followsPointers(*kernel);
  for (uint32_t index = 0; index < kernel->imageCount; ++index)
    use.polls |= kernel->images[index].polls;
  return use;
}

void Launch::run(const Interruption *isInterrupted) const {
  if (getTarget() == Target::Cpu)
    return runOnCpu(isInterrupted);
  if (const FailurePtr failure = catchFailure([&] {
        ascend::launch(*kernel, *findImage(*kernel, Target::Ascend),
                       plan.blocks,
                       reinterpret_cast<const std::byte *>(packed.data()));
      }))
    refuse(*kernel, failure->message);
}

void Launch::runOnCpu(const Interruption *isInterrupted) const {
  if (!getSettings().trace.empty())
    prepareTrace(getSettings().trace, kernel->name, isChecked(*kernel));
  const bool takesTurns = plan.cooperates && isChecked(*kernel);
  const auto fault =
      runBlocks(plan,
                {kernel->name, packed.data(), kernel->argumentBytes,
                 followsPointers(*kernel), isInterrupted},
                takesTurns);
  if (!fault)
    return;
  std::fputs(fault->report.c_str(), stderr);
  fail("kernel '", kernel->name, "', ", plan.getName(fault->block), ": ",
       fault->message);
}

asc_abi::Failure *asc_abi::asc_rt_launch(Stub stub, int64_t blocks,
                                         const Argument *arguments,
                                         size_t count) noexcept {
  return catchFailure([&] { Launch(stub, blocks, arguments, count).run(); })
      .release();
}
