//===- Names.h - Identifiers for emitted source ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_NAMES_H
#define ASC_LOWERING_ASCEND_NAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace mlir::asc::ascend {

/// Hands out identifiers that are as near to the user's as is safe.
class Names {
public:
  /// For a variable or a field. `fallback` stands in for an empty name.
  std::string takeLocal(StringRef wanted, StringRef fallback = "v");
  /// For a kernel or a type, which must not hide a C function either.
  std::string takeGlobal(StringRef wanted);

private:
  std::string take(const std::string &name);

  /// For each name that is taken, the last number that was put after it.
  llvm::StringMap<unsigned> taken;
};

/// `ops::scale<float>` gives `scale`.
StringRef getBaseName(StringRef qualified);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_NAMES_H
