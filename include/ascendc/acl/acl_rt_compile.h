//===- acl_rt_compile.h - Compiling kernels at run time -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs the asc-clang++ that is installed with the runtime. The words of the
// environment variable ASC_RTC_FLAGS follow the program's own options.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_ACL_ACL_RT_COMPILE_H
#define ASC_ASCENDC_ACL_ACL_RT_COMPILE_H

#include "acl_base.h"

typedef void *aclrtcProg; // NOLINT(modernize-use-using)

static const int ACL_ERROR_RTC_INVALID_PROG = 176000;
static const int ACL_ERROR_RTC_INVALID_INPUT = 176001;
static const int ACL_ERROR_RTC_INVALID_OPTION = 176002;
/// Whatever the compiler refuses gets this code, an option or a link too.
static const int ACL_ERROR_RTC_COMPILATION = 176003;
static const int ACL_ERROR_RTC_LINKING = 176004;
static const int ACL_ERROR_RTC_NO_NAME_EXPR_AFTER_COMPILATION = 176005;
static const int ACL_ERROR_RTC_NO_LOWERED_NAMES_BEFORE_COMPILATION = 176006;
static const int ACL_ERROR_RTC_NAME_EXPR_NOT_VALID = 176007;
static const int ACL_ERROR_RTC_PROG_CREATION_FAILURE = 276000;
static const int ACL_ERROR_RTC_OUT_OF_MEMORY = 276001;
static const int ACL_ERROR_RTC_FAILURE = 576000;

/// The source can include `headers[i]` under the name `includeNames[i]`.
ASC_ACL(aclError, aclrtcCreateProg,
        (aclrtcProg * prog, const char *src, const char *name, int numHeaders,
         const char **headers, const char **includeNames));
ASC_ACL(aclError, aclrtcDestroyProg, (aclrtcProg * prog));

/// Asks for a kernel such as `ops::add<float>`, before the compilation.
ASC_ACL(aclError, aclrtcAddNameExpr,
        (aclrtcProg prog, const char *nameExpression));
ASC_ACL(aclError, aclrtcCompileProg,
        (aclrtcProg prog, int numOptions, const char **options));
/// The name for `aclrtBinaryGetFunction`, which lives as long as `prog`.
ASC_ACL(aclError, aclrtcGetLoweredName,
        (aclrtcProg prog, const char *nameExpression,
         const char **loweredName));

ASC_ACL(aclError, aclrtcGetBinDataSize, (aclrtcProg prog, size_t *size));
ASC_ACL(aclError, aclrtcGetBinData, (aclrtcProg prog, char *binData));
/// Counts the final null character.
ASC_ACL(aclError, aclrtcGetCompileLogSize, (aclrtcProg prog, size_t *size));
ASC_ACL(aclError, aclrtcGetCompileLog, (aclrtcProg prog, char *log));

#endif // ASC_ASCENDC_ACL_ACL_RT_COMPILE_H
