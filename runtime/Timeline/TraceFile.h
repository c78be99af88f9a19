//===- TraceFile.h - The file that ASC_TRACE names ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Trace Event JSON. Each launch overwrites the closing brackets and writes them
// again, so that the file is valid whenever the program ends.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_TRACEFILE_H
#define ASC_RUNTIME_TIMELINE_TRACEFILE_H

#include "Support/ForkSafe.h"
#include "Timeline/Record.h"

#include <bitset>
#include <fstream>
#include <map>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace asc_runtime::timeline {

class TraceFile {
public:
  static constexpr int64_t kMaxSlices = 1'000'000;

  /// The process's one file, which the first call that succeeds creates.
  static TraceFile &get(std::string_view path);

  /// Adds a launch after the earlier ones. Returns how many of its blocks'
  /// slices had room.
  int64_t append(const char *kernel, const asc_abi::Chip &chip, Cycles cycles,
                 const std::vector<Record> &records);

private:
  explicit TraceFile(std::string_view path);

  std::string spellSlice(const std::string &name, const char *category,
                         int64_t process, int64_t thread, Cycles begin,
                         Cycles end, nlohmann::json arguments) const;
  void nameTrack(int64_t core, PipeId pipe);
  void writeSlice(const Slice &slice, const Record &record);
  void commit();

  const std::string path;
  static inline ForkSafe<std::mutex> mutex;
  std::ofstream stream;
  /// When the last launch ended.
  Cycles now = 0;
  double cyclesPerNanosecond = 1;
  int64_t room = kMaxSlices;
  /// By core, the pipes whose tracks have names.
  std::map<int64_t, std::bitset<kPipes>> named;
};

} // namespace asc_runtime::timeline

#endif // ASC_RUNTIME_TIMELINE_TRACEFILE_H
