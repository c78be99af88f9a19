//===- LaunchSyntax.h - kernel<<<...>>>(...) ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_SYNTAX_LAUNCHSYNTAX_H
#define ASC_PLUGIN_SYNTAX_LAUNCHSYNTAX_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace asc_plugin {

/// Makes the parser see `kernel<<<a, b, c>>>(x, y)` as
/// `kernel ->* AscendCLaunch(a, b, c).bind(x, y)`, once ascendc/layer/launch.h
/// has declared that name. Every token keeps its place in the source.
/// `__noinline__` becomes a keyword too; as a macro it would break the standard
/// library's attribute of that name.
void enableLaunchSyntax(clang::Preprocessor &preprocessor);

} // namespace asc_plugin

#endif // ASC_PLUGIN_SYNTAX_LAUNCHSYNTAX_H
