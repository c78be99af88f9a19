//===- Message.h - Builds the text of errors ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_MESSAGE_H
#define ASC_RUNTIME_SUPPORT_MESSAGE_H

#include <cstdint>
#include <locale>
#include <sstream>
#include <string>

namespace asc_runtime {

/// Prints the parts one after another, whatever the program's locale is.
template <typename... Parts>
std::string concat(const Parts &...parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

inline std::string spellBytes(int64_t bytes) {
  return concat(bytes, bytes == 1 ? " byte" : " bytes");
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_MESSAGE_H
