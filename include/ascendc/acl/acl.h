//===- acl.h - The host API of Ascend C programs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_ACL_ACL_H
#define ASC_ASCENDC_ACL_ACL_H

// IWYU pragma: begin_exports
#include "acl_base.h"
#include "acl_rt.h"
// IWYU pragma: end_exports

ASC_ACL(aclError, aclInit, (const char *configPath));
ASC_ACL(aclError, aclFinalize, (void));

#endif // ASC_ASCENDC_ACL_ACL_H
