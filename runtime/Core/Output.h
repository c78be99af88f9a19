//===- Output.h - What a launch's blocks print ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_OUTPUT_H
#define ASC_RUNTIME_CORE_OUTPUT_H

#include "Core/LaunchState.h"
#include "Core/Metrics.h"

#include <atomic>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace asc_runtime {

/// Writes each task's text to stdout in one piece and in the tasks' order, and
/// as early as that allows: the lowest task that has not ended prints at once.
/// The others' text is held back, and written if the process is about to end.
class Output {
public:
  static constexpr int64_t kMaxBytes = int64_t{256} << 20;

  Output() = default;
  Output(const Output &) = delete;
  ~Output() {
    if (bytes != 0)
      finishText(INT64_MAX);
  }

  /// Returns false, and prints nothing, if that would take the launch past the
  /// limit. With `atOnce`, it does not wait for the task's turn.
  bool print(int64_t task, std::string_view text, bool atOnce);
  /// Says that a task of a kernel that may print has ended without a fault.
  void end(int64_t task);

  /// Ends the launch. Writes what is left of the text of the tasks up to
  /// `lastTask`, and the report on metrics to stderr.
  void write(int64_t lastTask = INT64_MAX);

  Metrics metrics;
  LaunchState launchState;

private:
  bool takeStdout();
  void finishText(int64_t lastTask);

  std::atomic<int64_t> bytes = 0;
  /// The lowest task that has not ended, and those after it that have.
  int64_t turn = 0;
  std::set<int64_t> ended;
  /// Whether other launches have stopped waiting for it to finish its text.
  bool isSlow = false;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_OUTPUT_H
