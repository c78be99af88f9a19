//===- Record.h - What the timeline keeps of a block ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_RECORD_H
#define ASC_RUNTIME_TIMELINE_RECORD_H

#include "Timeline/Costs.h"
#include "asc/abi.h"

#include <vector>

namespace asc_runtime::timeline {

/// A stretch of one pipe's time. Those of a pipe never overlap.
struct Slice {
  const char *name;
  asc_abi::Site site;
  PipeId pipe;
  Cycles begin;
  Cycles end;
  bool isWait = false;
  /// For an op: when it is complete.
  Cycles complete = 0;
  /// For a wait on a flag: the pipe that set it, and where.
  PipeId setBy = PipeId::S;
  asc_abi::Site setAt = nullptr;
};

/// Times count from the start of the block. Each of its cores has a record.
struct Record {
  Cycles end = 0;
  PerPipe<Cycles> busy = {};
  /// The earliest slices in program order, and how many there were in all.
  std::vector<Slice> slices;
  int64_t sliceCount = 0;
  /// Where and when the block runs, which is known once the launch has ended.
  int64_t block = 0;
  /// Cube cores are numbered from `kMaxVectorCores`.
  int64_t core = 0;
  Cycles start = 0;
};

} // namespace asc_runtime::timeline

#endif // ASC_RUNTIME_TIMELINE_RECORD_H
