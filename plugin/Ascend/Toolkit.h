//===- Toolkit.h - Runs the vendor's compiler and linker ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_ASCEND_TOOLKIT_H
#define ASC_PLUGIN_ASCEND_TOOLKIT_H

#include "plugin/Reporter.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace asc_plugin {

/// Ascend C for one binary.
struct DeviceSource {
  std::string text;
  /// Of all its kernels.
  llvm::StringRef kind;
  bool prints;
  /// Where an error goes that names no line of the user's.
  SourceLine line;
};

class Toolkit {
public:
  /// The one in `ASCEND_HOME_PATH`. An error says what was looked for.
  static llvm::Expected<Toolkit> find();

  /// Returns the linked binary, or nothing once it has reported why not.
  std::optional<std::string> build(const DeviceSource &source,
                                   Reporter &reporter) const;

  /// The compiler and the linker.
  std::vector<std::string> getPrograms() const;
  /// Changes if they, or any header, are replaced.
  uint64_t getFingerprint() const;

private:
  std::vector<std::string> getCompileCommand(const DeviceSource &source) const;

  std::string home;
  /// The directory that has `ccec_compiler`.
  std::string base;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_ASCEND_TOOLKIT_H
