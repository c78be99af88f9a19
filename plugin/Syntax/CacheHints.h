//===- CacheHints.h - Shows caches what else an object needs --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ccache and the Python package know a compile by its preprocessed output and
// by the files which that names, and build systems by its dependency file.
// Neither has what only a cube core includes, or the vendor's toolkit, unless
// we add it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_SYNTAX_CACHEHINTS_H
#define ASC_PLUGIN_SYNTAX_CACHEHINTS_H

#include "clang/Lex/Preprocessor.h"

namespace asc_plugin {

/// Preprocesses the file as a cube core sees it, and names each file that only
/// this reads in the output, at `place`. Returns a hash of all that it has
/// read.
uint64_t mentionCubeHeaders(clang::Preprocessor &preprocessor,
                            clang::SourceLocation place);

/// Puts the programs of the vendor's toolkit into the dependency file.
void addToolkitDependencies(clang::Preprocessor &preprocessor);

} // namespace asc_plugin

#endif // ASC_PLUGIN_SYNTAX_CACHEHINTS_H
