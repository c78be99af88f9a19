//===- RejectedCode.h - What the vendor's compiler would reject -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_REJECTEDCODE_H
#define ASC_PLUGIN_AST_REJECTEDCODE_H

#include "plugin/AST/References.h"

namespace asc_plugin {

/// Warns of what runs on the CPU but does not compile for the chip, in all that
/// the `__global__` ones of `kernels` reach. `checksCalls` adds calls of what
/// is not `__aicore__`.
void warnOfRejectedCode(ReferenceGraph &graph, const Definitions &kernels,
                        bool checksCalls);

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_REJECTEDCODE_H
