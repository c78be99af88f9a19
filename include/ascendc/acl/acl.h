//===- acl.h - The host API of Ascend C programs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_ACL_ACL_H
#define ASC_ASCENDC_ACL_ACL_H

#include "acl_base.h"
#include "acl_rt.h"

ASC_ACL(aclError, aclInit, (const char *configPath));
ASC_ACL(aclError, aclFinalize, (void));

#endif // ASC_ASCENDC_ACL_ACL_H
