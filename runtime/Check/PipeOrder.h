//===- PipeOrder.h - Finds races between the pipes of a core --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_PIPEORDER_H
#define ASC_RUNTIME_CHECK_PIPEORDER_H

#include "Check/Checker.h"

namespace asc_runtime {

std::unique_ptr<Part> makePipeOrder(Checker &checker);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_PIPEORDER_H
