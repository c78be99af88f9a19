//===- LaunchPlan.h - The cores that a launch needs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block takes a cube core, one or two vector cores, or both. What one core
// does for one block is a task. Tasks are numbered block by block, the cube
// core's first, so in a vector kernel a task's number is its block's.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_LAUNCHPLAN_H
#define ASC_RUNTIME_CORE_LAUNCHPLAN_H

#include "Support/Message.h"
#include "asc/abi/memories.h"
#include "asc/host/binding_abi.h"

#include <functional>
#include <string>

namespace asc_runtime {

using asc_abi::CoreKind;

/// Says whether a launch is to end before its time.
using Interruption = std::function<bool()>;

struct LaunchPlan {
  int64_t getCores(CoreKind kind) const {
    return kind == CoreKind::Cube ? cubes : vectors;
  }
  int64_t getTasksPerBlock() const { return cubes + vectors; }
  int64_t getTasks() const { return blocks * getTasksPerBlock(); }

  /// The kind of core that limits how many blocks run at once, and that limit.
  const char *spellScarceCores() const {
    return cubes != 0 ? "cube cores" : "vector cores";
  }
  int64_t getBlocksAtOnce() const {
    return cubes != 0 ? chip->cubeCores : chip->vectorCores;
  }
  int64_t getTasksAtOnce() const {
    return getBlocksAtOnce() * getTasksPerBlock();
  }

  int64_t getTask(int64_t block, CoreKind kind, int64_t subBlock) const {
    return (block * getTasksPerBlock()) +
           (kind == CoreKind::Cube ? 0 : cubes + subBlock);
  }
  int64_t getBlock(int64_t task) const {
    return getTasksPerBlock() == 1 ? task : task / getTasksPerBlock();
  }
  CoreKind getKind(int64_t task) const {
    return getPlace(task) < cubes ? CoreKind::Cube : CoreKind::Vector;
  }
  int64_t getSubBlock(int64_t task) const {
    return getKind(task) == CoreKind::Cube ? 0 : getPlace(task) - cubes;
  }
  /// What `get_block_idx` gives.
  int64_t getIndex(int64_t task) const {
    return (getBlock(task) * getCores(getKind(task))) + getSubBlock(task);
  }

  /// What messages call a core of `kind`, before its index.
  const char *spell(CoreKind kind) const {
    if (cubes == 0)
      return "block";
    return kind == CoreKind::Cube ? "cube core" : "vector core";
  }
  /// `block 3`, `cube core 1` or `vector core 3`.
  std::string getName(int64_t task) const {
    return concat(spell(getKind(task)), " ", getIndex(task));
  }

  const asc_abi::Chip *chip = nullptr;
  int64_t blocks = 1;
  /// Of each block.
  int64_t cubes = 0, vectors = 0;
  asc_abi::Entry cubeEntry = nullptr, vectorEntry = nullptr;
  /// Whether any core may wait for another.
  bool cooperates = false;
  /// Whether text goes out without waiting for its block's turn.
  bool printsAtOnce = false;
  /// What Ascend C's `TILING_KEY_IS` compares with.
  uint64_t tilingKey = 0;
  /// Memory of the host whose size the caller has told.
  const asc_abi::Array *arrays = nullptr;
  size_t arrayCount = 0;
  /// Tells those arrays from any other launch's. It is 0 if there are none.
  uint64_t loan = 0;

private:
  int64_t getPlace(int64_t task) const {
    return task - (getBlock(task) * getTasksPerBlock());
  }
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_LAUNCHPLAN_H
