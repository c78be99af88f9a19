//===- Report.h - Tells the whole story of a fault ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_REPORT_H
#define ASC_RUNTIME_CHECK_REPORT_H

#include "Check/Op.h"
#include "Core/Fault.h"

#include <string>

namespace asc_runtime {

/// Builds a report from top to bottom. Its sites must be a checked kernel's.
class Report {
public:
  /// `summary` goes into the error that the launch throws, after `site`.
  /// `core` is from `LaunchPlan::getName`.
  Report(const char *kernel, const std::string &core, Site site, FaultKind kind,
         std::string summary);

  /// An indented line of `parts`.
  template <class... Parts>
  Report &line(const Parts &...parts) {
    text += concat("  ", parts..., "\n");
    return *this;
  }
  template <class... Parts>
  Report &hint(const Parts &...parts) {
    return line("Hint: ", parts...);
  }
  /// The line of `site`, and those of the calls that led to it.
  Report &frames(Site site);
  /// `Read of 256 bytes at UB+0x400 by pipe V:` and the frames. `suffix`, such
  /// as " of block 2", goes before the colon.
  Report &access(const AccessRecord &access, const std::string &suffix = {});
  /// The same, starting with `Previous read`.
  Report &previous(const AccessRecord &access, const std::string &suffix = {});

  Site getSite() const { return site; }
  FaultKind getKind() const { return kind; }
  /// Whether a suppression matches its site, or that of the previous access.
  bool isSuppressed() const;

  /// Adds the summary.
  Fault finish() const;
  /// The same for a fault after which the kernel cannot go on.
  Fault finishAsFatal() const;
  /// Ends the block, whatever the options say. Where it is safe to go on, use
  /// `Checker::submit`.
  [[noreturn]] void raise() const { throw finishAsFatal(); }

private:
  Report &describe(const char *verb, const AccessRecord &access,
                   const std::string &suffix);

  const char *kernel;
  Site site;
  Site previousSite = nullptr;
  FaultKind kind;
  std::string summary;
  std::string text;
};

/// `UB+0x400`, or an address in global memory.
std::string spellAddress(Space space, int64_t address);
/// `file:line`.
std::string_view dropColumn(Site site);
/// `line 17`, or `file:17` if `site` is in another file than `beside`.
std::string spellLine(Site site, Site beside);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_REPORT_H
