//===- TraceFile.cpp - The file that ASC_TRACE names ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Timeline/TraceFile.h"

#include "Support/Failure.h"
#include "Support/LazyStatic.h"

#include <cerrno>
#include <cmath>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>

using namespace asc_runtime;
using namespace asc_runtime::timeline;
using Json = nlohmann::json;

// Perfetto takes process and thread 0 for the idle task, and puts threads with
// one id in one process. So ids start at 1, and no two tracks share one.
static constexpr int64_t kLaunchProcess = 1;
static int64_t getProcess(int64_t core) { return (core + 1) * 100; }
static int64_t getThread(int64_t core, PipeId pipe) {
  return getProcess(core) + static_cast<int>(pipe) + 1;
}

/// Bytes that are not UTF-8 become U+FFFD.
static std::string toText(const Json &event) {
  return event.dump(-1, ' ', false, Json::error_handler_t::replace);
}

static std::string spellName(const char *kind, int64_t process, int64_t thread,
                             const std::string &name) {
  return toText({{"ph", "M"},
                 {"name", kind},
                 {"pid", process},
                 {"tid", thread},
                 {"args", {{"name", name}}}});
}

std::string TraceFile::spellSlice(const std::string &name, const char *category,
                                  int64_t process, int64_t thread, Cycles begin,
                                  Cycles end, Json arguments) const {
  // Perfetto keeps whole nanoseconds. Rounding both ends, and not the length,
  // keeps neighbours from overlapping.
  const auto round = [&](Cycles cycles) {
    return std::round(static_cast<double>(cycles) / cyclesPerNanosecond);
  };
  arguments["estimated start"] = begin;
  arguments["estimated cycles"] = end - begin;
  Json event;
  event["ph"] = "X";
  event["name"] = name;
  event["cat"] = category;
  event["pid"] = process;
  event["tid"] = thread;
  event["ts"] = round(begin) / 1000;
  event["dur"] = (round(end) - round(begin)) / 1000;
  event["args"] = std::move(arguments);
  return toText(event);
}

TraceFile &TraceFile::get(std::string_view path) {
  static LazyStatic<TraceFile> file;
  return file.get([&] { return new TraceFile(path); });
}

TraceFile::TraceFile(std::string_view path)
    : path(path), stream(this->path, std::ios::binary) {
  stream << R"({"displayTimeUnit":"ns","traceEvents":[)" << '\n'
         << spellName("process_name", kLaunchProcess, kLaunchProcess,
                      "Launches (estimate)");
  commit();
}

/// Closes the JSON, and goes back to where the next event belongs.
void TraceFile::commit() {
  const std::streampos tail = stream.tellp();
  stream << "\n]}\n" << std::flush;
  stream.seekp(tail);
  if (!stream)
    fail("ASC_TRACE is '", path, "', which cannot be written: ",
         std::generic_category().message(errno));
}

void TraceFile::nameTrack(int64_t core, PipeId pipe) {
  std::bitset<kPipes> &pipes = named[core];
  const int64_t process = getProcess(core);
  const int64_t cube = core - asc_abi::kMaxVectorCores;
  if (pipes.none())
    stream << ",\n"
           << spellName("process_name", process, process,
                        concat(cube < 0 ? "Vector core " : "Cube core ",
                               cube < 0 ? core : cube, " (estimate)"));
  if (!pipes[static_cast<size_t>(pipe)])
    stream << ",\n"
           << spellName("thread_name", process, getThread(core, pipe),
                        spell(pipe));
  pipes.set(static_cast<size_t>(pipe));
}

void TraceFile::writeSlice(const Slice &slice, const Record &record) {
  nameTrack(record.core, slice.pipe);
  Json arguments;
  arguments["source"] = slice.site;
  arguments["block"] = record.block;
  std::string name = slice.name;
  if (slice.setAt) {
    name.append(" for ").append(spell(slice.setBy));
    arguments["set at"] = slice.setAt;
  }
  if (slice.complete > slice.end)
    arguments["estimated latency"] = slice.complete - slice.end;
  const Cycles start = now + record.start;
  stream << ",\n"
         << spellSlice(name, slice.isWait ? "wait" : "op",
                       getProcess(record.core),
                       getThread(record.core, slice.pipe), start + slice.begin,
                       start + slice.end, std::move(arguments));
}

int64_t TraceFile::append(const char *kernel, const asc_abi::Chip &chip,
                          Cycles cycles, const std::vector<Record> &records) {
  const std::scoped_lock lock(mutex);
  if (room == 0)
    return 0;
  --room;
  cyclesPerNanosecond = getCyclesPerNanosecond(chip);
  stream << ",\n"
         << spellSlice(kernel, "launch", kLaunchProcess, kLaunchProcess, now,
                       now + cycles, Json::object());
  int64_t written = 0;
  for (const Record &record : records)
    for (const Slice &slice : record.slices)
      if (written < room) {
        writeSlice(slice, record);
        ++written;
      }
  room -= written;
  now += cycles;
  commit();
  return written;
}
