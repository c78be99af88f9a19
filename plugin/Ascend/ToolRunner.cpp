//===- ToolRunner.cpp - Runs tools in a temporary directory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Ascend/ToolRunner.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

using namespace asc_plugin;
using namespace llvm;

/// How much of a tool's output is shown.
constexpr size_t kMaxOutputBytes = size_t{64} * 1024;

ToolRunner::~ToolRunner() {
  if (!directory.empty())
    (void)sys::fs::remove_directories(directory);
}

bool ToolRunner::fail(const Twine &message) {
  reporter.report(Severity::Error, line, message);
  return false;
}

bool ToolRunner::open() {
  const std::error_code code =
      sys::fs::createUniqueDirectory("asc-clang", directory);
  if (!code)
    return true;
  directory.clear();
  return fail("cannot make a temporary directory: " + code.message());
}

std::string ToolRunner::getPath(StringRef name) const {
  return (directory + "/" + name).str();
}

bool ToolRunner::write(StringRef name, StringRef text) {
  Error error = writeToOutput(getPath(name), [&](raw_ostream &stream) {
    stream << text;
    return Error::success();
  });
  return !error || fail(toString(std::move(error)));
}

static std::string readFile(const std::string &path) {
  const auto file = MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

std::optional<std::string> ToolRunner::read(StringRef name) {
  std::string bytes = readFile(getPath(name));
  if (!bytes.empty())
    return bytes;
  fail("the toolkit reported no error, but wrote no '" + name + "'");
  return std::nullopt;
}

ToolRunner::Outcome ToolRunner::run(ArrayRef<std::string> command) const {
  const std::string log = getPath("output.txt");
  (void)sys::fs::remove(log);
  Outcome outcome;
  outcome.tool = sys::path::filename(command.front());
  const int status = sys::ExecuteAndWait(
      command.front(), SmallVector<StringRef>(command), std::nullopt,
      {StringRef(), StringRef(log), StringRef(log)}, 0, 0, &outcome.problem);
  outcome.output = readFile(log).substr(0, kMaxOutputBytes);
  if (status != 0 && outcome.problem.empty())
    outcome.problem = "exit status " + std::to_string(status);
  return outcome;
}

bool ToolRunner::report(const Outcome &outcome) {
  const bool hasFailed = !outcome.problem.empty();
  const Regex pattern(
      "^(.+):([0-9]+):[0-9]+: (fatal error|error|warning|note): (.*)$");
  bool hasError = false;
  for (const StringRef text : split(outcome.output, '\n')) {
    SmallVector<StringRef> parts;
    if (!pattern.match(text.rtrim(), &parts) || !reported.insert(text).second)
      continue;
    const Severity severity = parts[3] == "note"      ? Severity::Note
                              : parts[3] == "warning" ? Severity::Warning
                                                      : Severity::Error;
    hasError |= severity == Severity::Error;
    // `#line` gives the user's line, but the column is of the emitted source.
    SourceLine place = {parts[1]};
    to_integer(parts[2], place.line);
    if (reporter.knows(place))
      reporter.report(severity, place, outcome.tool + ": " + parts[4]);
    else
      reporter.report(severity, line,
                      outcome.tool + ": " + parts[1] + ":" + parts[2] + ": " +
                          parts[4]);
  }
  if (hasFailed && !hasError) {
    const StringRef output = StringRef(outcome.output).trim();
    fail(outcome.tool + " failed (" + outcome.problem + ")" +
         (output.empty() ? "" : ": ") + output);
  }
  return !hasFailed && !hasError;
}
