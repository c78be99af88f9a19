//===- Tracer.h - The checker's part that feeds the timeline --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_TRACER_H
#define ASC_RUNTIME_TIMELINE_TRACER_H

#include <memory>

namespace asc_runtime {

class Checker;
class Part;

/// Takes part in blocks only under ASC_TRACE.
std::unique_ptr<Part> makeTracer(Checker &checker);

/// Comes before a launch under ASC_TRACE. Fails if the file cannot be written,
/// and warns of the first kernel that is not checked.
void prepareTrace(const char *kernel, bool isChecked);

} // namespace asc_runtime

#endif // ASC_RUNTIME_TIMELINE_TRACER_H
