//===- RuntimeCalls.cpp - Makes sure that each op has its function --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/ops.h"

// A missing function then fails the runtime's link, and not a user's.
#define ASC_REQUIRE(FUNCTION)                                                  \
  [[gnu::used]] static constexpr auto *kHas_##FUNCTION = &asc_abi::FUNCTION;
ASC_FOR_EACH_RUNTIME_CALL(ASC_REQUIRE)
