//===- LaunchTrace.cpp - The timeline of one launch -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Timeline/LaunchTrace.h"

#include "Support/Message.h"
#include "Timeline/TraceFile.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>

using namespace asc_runtime;
using namespace asc_runtime::timeline;

LaunchTrace::LaunchTrace(std::string_view path, const char *kernel,
                         const LaunchPlan &plan)
    : cores(std::min(plan.blocks, plan.getBlocksAtOnce()) *
            plan.getTasksPerBlock()),
      slicesPerBlock(kMaxSlices / plan.getTasks()), plan(plan),
      file(TraceFile::get(path)), kernel(kernel), records(plan.getTasks()) {}

/// Deals the blocks out to the cores in turn, and returns when the last ends.
/// The cores of a block start together.
Cycles LaunchTrace::placeBlocks() {
  const int64_t seats = cores / plan.getTasksPerBlock();
  std::vector<Cycles> ends(seats);
  Cycles start = 0;
  int64_t task = 0;
  for (Record &record : records) {
    record.block = plan.getBlock(task);
    const int64_t seat = record.block % seats;
    if (task % plan.getTasksPerBlock() == 0)
      start = ends[seat];
    record.core = plan.getKind(task) == CoreKind::Cube
                      ? asc_abi::kMaxVectorCores + seat
                      : (seat * plan.vectors) + plan.getSubBlock(task);
    record.start = start;
    ends[seat] = std::max(ends[seat], start + record.end);
    ++task;
  }
  return *std::max_element(ends.begin(), ends.end());
}

/// Each pipe's busy share of the time of the kinds of core that have used it.
std::string LaunchTrace::describeUse(Cycles cycles) const {
  PerPipe<Cycles> onVectors = {}, onCubes = {};
  for (const Record &record : records)
    for (int pipe = 0; pipe < kPipes; ++pipe)
      (record.core < asc_abi::kMaxVectorCores ? onVectors : onCubes)[pipe] +=
          record.busy[pipe];

  const int64_t seats =
      std::min(plan.getBlocksAtOnce(), records.back().block + 1);
  PerPipe<double> shares = {};
  std::string list;
  for (int index = 0; index < kPipes; ++index) {
    const auto pipe = static_cast<PipeId>(index);
    const int64_t users = (onVectors[pipe] != 0 ? plan.vectors : 0) +
                          (onCubes[pipe] != 0 ? plan.cubes : 0);
    if (users != 0)
      shares[pipe] = static_cast<double>(onVectors[pipe] + onCubes[pipe]) /
                     static_cast<double>(cycles * seats * users);
    const bool isCubes =
        pipe == PipeId::M || pipe == PipeId::Mte1 || pipe == PipeId::Fix;
    const bool isAbsent =
        isCubes ? plan.cubes == 0 : pipe == PipeId::V && plan.vectors == 0;
    if (kPipeCosts[pipe].bytesPerCycle != 0 && !isAbsent)
      list += concat(list.empty() ? "" : ", ", spell(pipe), " ",
                     std::lround(100 * shares[pipe]), "%");
  }
  const auto busiest =
      std::max_element(shares.begin(), shares.end()) - shares.begin();
  return concat(
      "  Estimated utilisation: ", list,
      "\n  Estimated bottleneck: ", spell(static_cast<PipeId>(busiest)),
      shares[busiest] < 0.5 ? ", but even that pipe is idle most of the time\n"
                            : "\n");
}

std::string LaunchTrace::summarize(Cycles cycles, bool hasFaulted) const {
  const int64_t blocks = records.back().block + 1;
  const int64_t used = std::min(cores, blocks * plan.getTasksPerBlock());
  const double microseconds =
      static_cast<double>(cycles) / getCyclesPerNanosecond(getChip()) / 1000;
  return concat("AscTimeline: kernel '", kernel, "': an estimated ", cycles,
                " cycles (", std::fixed, std::setprecision(1), microseconds,
                " us) for ", blocks, blocks == 1 ? " block" : " blocks", " on ",
                used, used == 1 ? " core" : " cores",
                hasFaulted ? ", up to the fault\n" : "\n",
                cycles == 0 ? "" : describeUse(cycles));
}

void LaunchTrace::finish(int64_t tasks, bool hasFaulted) {
  records.resize(tasks);
  const Cycles cycles = placeBlocks();
  std::string text = summarize(cycles, hasFaulted);

  int64_t slices = 0;
  for (const Record &record : records)
    slices += record.sliceCount;
  const int64_t written = file.append(kernel, getChip(), cycles, records);
  if (written < slices)
    text += concat("  The trace has only ", written, " of the ", slices,
                   " slices: a block keeps its first ", slicesPerBlock,
                   ", and the file ", TraceFile::kMaxSlices,
                   ". The figures above count all.\n");
  std::fputs(text.c_str(), stderr);
}
