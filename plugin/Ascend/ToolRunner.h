//===- ToolRunner.h - Runs tools in a temporary directory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_ASCEND_TOOLRUNNER_H
#define ASC_PLUGIN_ASCEND_TOOLRUNNER_H

#include "plugin/Reporter.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"

#include <optional>
#include <string>

namespace asc_plugin {

/// Has a temporary directory while it lives. What fails is reported.
class ToolRunner {
public:
  struct Outcome {
    std::string tool, output;
    /// Empty if the tool has succeeded.
    std::string problem;
  };

  /// `line` takes the errors that have no line of their own.
  ToolRunner(Reporter &reporter, SourceLine line)
      : reporter(reporter), line(line) {}
  ToolRunner(const ToolRunner &) = delete;
  ToolRunner &operator=(const ToolRunner &) = delete;
  ~ToolRunner();

  bool open();
  std::string getPath(llvm::StringRef name) const;
  bool write(llvm::StringRef name, llvm::StringRef text);
  std::optional<std::string> read(llvm::StringRef name);

  /// Runs `command`, with no shell and no input.
  Outcome run(llvm::ArrayRef<std::string> command) const;
  /// Shows the tool's messages as Clang's. Returns whether it has succeeded.
  bool report(const Outcome &outcome);

private:
  bool fail(const llvm::Twine &message);

  Reporter &reporter;
  SourceLine line;
  llvm::SmallString<64> directory;
  /// Both halves of a mixed kernel draw the same messages.
  llvm::StringSet<> reported;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_ASCEND_TOOLRUNNER_H
