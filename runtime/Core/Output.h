//===- Output.h - What a launch's blocks print ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_OUTPUT_H
#define ASC_RUNTIME_CORE_OUTPUT_H

#include "Check/LaunchState.h"
#include "Core/Metrics.h"

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace asc_runtime {

/// Collects each block's text, so that it comes out whole and in block order.
class Output {
public:
  static constexpr int64_t kMaxBytes = int64_t{256} << 20;

  /// Returns false if `bytes` more would take the launch past the limit.
  bool reserve(int64_t bytes) {
    return total.fetch_add(bytes, std::memory_order_relaxed) <=
           kMaxBytes - bytes;
  }

  /// Takes the text of a block that has ended, and leaves `text` empty.
  void add(int64_t block, std::string &text) {
    if (!text.empty())
      keep(block, text);
  }

  /// Writes the text of the blocks up to `lastBlock` to stdout, and the report
  /// on metrics to stderr.
  void write(int64_t lastBlock = INT64_MAX) const;

  Metrics metrics;
  LaunchState checks;

private:
  void keep(int64_t block, std::string &text);

  std::atomic<int64_t> total = 0;
  std::mutex mutex;
  std::map<int64_t, std::string> texts;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_OUTPUT_H
