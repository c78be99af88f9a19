//===- ObjectToAsm.h - An object file as assembly -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_HOST_OBJECTTOASM_H
#define ASC_PLUGIN_HOST_OBJECTTOASM_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace asc_plugin {

struct EmbeddedObject {
  /// Assembles to the object's sections and relocations. Nothing that the
  /// host's flags ask for, from `-O0` to sanitizers and LTO, can touch that
  /// code.
  std::string assembly;
  /// Ends each symbol that the object defines. It follows from the contents, so
  /// equal names mean equal code.
  std::string suffix;
};

/// Fails if `object` needs a symbol that users' programs are not sure to have.
llvm::Expected<EmbeddedObject> transcribeObject(llvm::StringRef object);

} // namespace asc_plugin

#endif // ASC_PLUGIN_HOST_OBJECTTOASM_H
