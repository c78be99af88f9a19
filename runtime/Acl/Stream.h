//===- Stream.h - Work in the order of an acl stream ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_STREAM_H
#define ASC_RUNTIME_ACL_STREAM_H

#include "Acl/Error.h"

#include <functional>
#include <string>

namespace asc_runtime::acl {

struct Task {
  std::string name;
  /// Throws if a kernel faults.
  std::function<void()> run;
};

/// Runs `task` now, or keeps it if `stream` is being captured.
void submit(aclrtStream stream, Task task);

/// Fails with a fault of any stream that no call has returned yet.
void synchronizeDevice();

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_STREAM_H
