//===- Reporter.h - Diagnostics about code that is no longer AST ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_REPORTER_H
#define ASC_PLUGIN_REPORTER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace asc_plugin {

/// A place in the source, as line tables give it.
struct SourceLine {
  llvm::StringRef file;
  unsigned line = 0;
  unsigned column = 0;
};

/// How each warning of code that would not compile for the chip begins.
inline constexpr llvm::StringLiteral kRejectedByVendor =
    "the vendor's compiler for the 910B rejects ";

enum class Severity { Note, Remark, Warning, Error };

/// What the stages after the AST need to know of the user's source.
class Reporter {
public:
  virtual ~Reporter() = default;

  /// `frames` are the line in question, then each call that leads to it.
  virtual void report(Severity severity, llvm::ArrayRef<SourceLine> frames,
                      const llvm::Twine &message) = 0;

  /// Whether `line` is one of the code that kernels run.
  virtual bool knows(const SourceLine &line) const = 0;

  /// The name of the tensor or queue that is set up at `line`, if it has one.
  virtual llvm::StringRef getVariableName(const SourceLine &line) const = 0;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_REPORTER_H
