//===- Options.h - What ASC_OPTIONS asks of the checker -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_OPTIONS_H
#define ASC_RUNTIME_CHECK_OPTIONS_H

#include "Check/Suppressions.h"

#include <string_view>

namespace asc_runtime {

struct CheckOptions {
  /// Takes `name=value` pairs as the sanitizers do. Fails on a bad one.
  explicit CheckOptions(std::string_view text);

  bool haltsOnError = true;
  /// Whether `aclrtMalloc` gives a pattern, with the checker or without.
  bool dirtiesMalloc = true;
  bool reportsAtomicOrder = false;
  Suppressions suppressions;
};

/// Reads ASC_OPTIONS, until that has succeeded once.
const CheckOptions &getCheckOptions();

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_OPTIONS_H
