//===- HeldText.h - Text that waits for its turn --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All of it is written if the program exits, or gets a signal that may end it.
// Calls of these functions must not overlap.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_HELDTEXT_H
#define ASC_RUNTIME_CORE_HELDTEXT_H

#include <cstdint>
#include <string_view>

namespace asc_runtime {

/// Appends to the text of a task of `launch`, which is any address.
void holdText(const void *launch, int64_t task, std::string_view text);
/// Writes the text of the launch's tasks up to `lastTask` to stdout.
void writeHeldText(const void *launch, int64_t lastTask);
/// Forgets the rest.
void dropHeldText(const void *launch);
/// For a forked child, whose parent writes the text.
void abandonHeldText();

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_HELDTEXT_H
