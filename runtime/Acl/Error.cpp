//===- Error.cpp - How acl calls fail -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acl/Error.h"

#include <utility>

using namespace asc_runtime;

static thread_local aclError lastCode = ACL_SUCCESS;
static thread_local std::string lastMessage;

aclError acl::remember(const char *call, const std::exception &error) {
  lastMessage = concat(call, ": ", error.what());
  if (const auto *refusal = dynamic_cast<const Error *>(&error))
    lastCode = refusal->code;
  else if (dynamic_cast<const std::bad_alloc *>(&error))
    lastCode = ACL_ERROR_BAD_ALLOC;
  else
    lastCode = ACL_ERROR_INTERNAL_ERROR;
  return lastCode;
}

const char *aclGetRecentErrMsg() {
  static thread_local std::string handedOut;
  handedOut = std::exchange(lastMessage, {});
  return handedOut.empty() ? nullptr : handedOut.c_str();
}

aclError aclrtGetLastError(aclrtLastErrLevel) {
  return std::exchange(lastCode, ACL_SUCCESS);
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel) { return lastCode; }
