//===- LaunchTrace.cpp - The timeline of one launch -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Timeline/LaunchTrace.h"

#include "Message.h"
#include "Timeline/TraceFile.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>

using namespace asc_runtime;
using namespace asc_runtime::timeline;

LaunchTrace::LaunchTrace(std::string_view path, const char *kernel,
                         int64_t blocks)
    : cores(std::min(blocks, asc_abi::kVectorCores)),
      slicesPerBlock(kMaxSlices / blocks), file(TraceFile::get(path)),
      kernel(kernel), records(blocks) {}

/// Deals the blocks out to the cores in turn, and returns when the last ends.
Cycles LaunchTrace::placeBlocks() {
  std::vector<Cycles> ends(cores);
  int64_t block = 0;
  for (Record &record : records) {
    record.core = block++ % cores;
    record.start = ends[record.core];
    ends[record.core] += record.end;
  }
  return *std::max_element(ends.begin(), ends.end());
}

std::string LaunchTrace::summarize(Cycles cycles, bool hasFaulted) const {
  const auto blocks = static_cast<int64_t>(records.size());
  const int64_t used = std::min(cores, blocks);
  const double microseconds =
      static_cast<double>(cycles) / kCyclesPerNanosecond / 1000;
  std::string text =
      concat("AscTimeline: kernel '", kernel, "': an estimated ", cycles,
             " cycles (", std::fixed, std::setprecision(1), microseconds,
             " us) for ", blocks, blocks == 1 ? " block" : " blocks", " on ",
             used, used == 1 ? " core" : " cores",
             hasFaulted ? ", up to the fault\n" : "\n");
  if (cycles == 0)
    return text;

  std::array<Cycles, kPipes> busy = {};
  for (const Record &record : records)
    for (int pipe = 0; pipe < kPipes; ++pipe)
      busy[pipe] += record.busy[pipe];
  const auto available = static_cast<double>(cycles * used);
  text += "  Estimated utilisation:";
  for (int pipe = 0; pipe < kPipes; ++pipe)
    if (kPipeCosts[pipe].bytesPerCycle != 0)
      text += concat(
          pipe == 0 ? " " : ", ", spell(static_cast<PipeId>(pipe)), " ",
          std::lround(100 * static_cast<double>(busy[pipe]) / available), "%");

  const auto busiest = std::max_element(busy.begin(), busy.end()) - busy.begin();
  return concat(text, "\n  Estimated bottleneck: ", spell(static_cast<PipeId>(busiest)),
                2 * busy[busiest] < cycles * used
                    ? ", but even that pipe is idle most of the time\n"
                    : "\n");
}

void LaunchTrace::finish(int64_t blocks, bool hasFaulted) {
  records.resize(blocks);
  const Cycles cycles = placeBlocks();
  std::string text = summarize(cycles, hasFaulted);

  int64_t slices = 0;
  for (const Record &record : records)
    slices += record.sliceCount;
  const int64_t written = file.append(kernel, cycles, records);
  if (written < slices)
    text += concat("  The trace has only ", written, " of the ", slices,
                   " slices: a block keeps its first ", slicesPerBlock,
                   ", and the file ", TraceFile::kMaxSlices,
                   ". The figures above count all.\n");
  std::fputs(text.c_str(), stderr);
}
