//===- HiddenMacros.h - Keeps users' macros out of our headers ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels are specialised with macros such as `T`, `N` and `TILE`, and our
// templates have parameters of the same names.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_SYNTAX_HIDDENMACROS_H
#define ASC_PLUGIN_SYNTAX_HIDDENMACROS_H

#include "clang/Lex/Preprocessor.h"

namespace asc_plugin {

/// From now on, the user's macros are undefined while the preprocessor is in
/// one of our headers, or in a system header that those include. A macro that
/// such a header names in a directive, as in `#ifdef NDEBUG`, is meant for it
/// and stays.
void hideUserMacros(clang::Preprocessor &preprocessor);

} // namespace asc_plugin

#endif // ASC_PLUGIN_SYNTAX_HIDDENMACROS_H
