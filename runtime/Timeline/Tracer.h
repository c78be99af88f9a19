//===- Tracer.h - The checker's part that feeds the timeline --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_TRACER_H
#define ASC_RUNTIME_TIMELINE_TRACER_H

#include <memory>
#include <string_view>

namespace asc_runtime {

class Checker;
class Part;

/// Adds the blocks that `checker` watches to the trace at `path`.
std::unique_ptr<Part> makeTracer(Checker &checker, std::string_view path);

/// Comes before a launch under ASC_TRACE. Fails if the file cannot be written,
/// and warns of the first kernel that is not checked.
void prepareTrace(std::string_view path, const char *kernel, bool isChecked);

} // namespace asc_runtime

#endif // ASC_RUNTIME_TIMELINE_TRACER_H
