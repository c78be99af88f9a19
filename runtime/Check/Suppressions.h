//===- Suppressions.h - Findings that the user has accepted ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_SUPPRESSIONS_H
#define ASC_RUNTIME_CHECK_SUPPRESSIONS_H

#include "Core/Fault.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace asc_runtime {

/// The kind with this name, in which `-` and `_` may stand for a space.
std::optional<FaultKind> parseKind(std::string_view name);

/// The rules of a file with a `kind:pattern` on each line, as the sanitizers
/// have them.
class Suppressions {
public:
  /// Fails if the file cannot be read, or has a bad line.
  void read(const std::string &path);

  /// Whether a rule for `kind` matches any frame of `site`, which is null or
  /// belongs to a checked kernel.
  bool matches(FaultKind kind, Site site) const;

private:
  struct Rule {
    bool matchesFrame(std::string_view frame) const;

    std::vector<FaultKind> kinds;
    /// For a function or a file, as a whole. `*` stands for any text.
    std::string pattern;
    /// Empty, `:line` or `:line:column`.
    std::string position;
  };

  static Rule parseRule(std::string_view text, const std::string &where);

  std::vector<Rule> rules;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_SUPPRESSIONS_H
