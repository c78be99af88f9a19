//===- Environment.h - The process's environment --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_ENVIRONMENT_H
#define ASC_RUNTIME_SUPPORT_ENVIRONMENT_H

#include <cstdlib>
#include <string_view>

namespace asc_runtime {

/// An empty variable counts as unset.
inline std::string_view getVariable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_ENVIRONMENT_H
