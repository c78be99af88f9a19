//===- Error.h - How acl calls fail ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_ERROR_H
#define ASC_RUNTIME_ACL_ERROR_H

#include "Support/Message.h"
#include "ascendc/acl/acl.h"

#include <new>
#include <stdexcept>

namespace asc_runtime::acl {

struct Error : std::runtime_error {
  Error(aclError code, const std::string &message)
      : runtime_error(message), code(code) {}

  aclError code;
};

/// Ends the current call with `code`.
template <typename... Parts>
[[noreturn, gnu::cold]] void refuse(aclError code, const Parts &...parts) {
  throw Error(code, concat(parts...));
}

template <typename T>
T *require(T *pointer, const char *name,
           aclError code = ACL_ERROR_INVALID_PARAM) {
  if (!pointer)
    refuse(code, name, " is null");
  return pointer;
}

/// Keeps the failure as this thread's last one, and returns its code.
aclError remember(const char *call, const std::exception &error);

/// Runs the body of the acl function `call`, and returns its code.
template <typename Body>
aclError run(const Body &body, const char *call = __builtin_FUNCTION()) {
  try {
    body();
    return ACL_SUCCESS;
  } catch (const std::exception &error) {
    return remember(call, error);
  }
}

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_ERROR_H
