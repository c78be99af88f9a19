//===- cpu_debug_launch.h - Launches in the vendor's CPU mode -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `<<<>>>` needs no header here, so this one only brings in acl.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_CPU_DEBUG_LAUNCH_H
#define ASC_ASCENDC_CPU_DEBUG_LAUNCH_H

#include "acl/acl.h"

#endif // ASC_ASCENDC_CPU_DEBUG_LAUNCH_H
