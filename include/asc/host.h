//===- host.h - The host API ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Launches, streams and device memory; see docs/host-api.md. A host file that
// defines no kernel may include just this, and needs neither Clang nor plugin.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_H
#define ASC_HOST_H

// IWYU pragma: begin_exports
#include "asc/detail/attributes.h"
#include "asc/host/device_buffer.h"
#include "asc/host/error.h"
#include "asc/host/launch.h"
#include "asc/host/matmul_tiling.h"
#include "asc/host/metrics.h"
#include "asc/host/stream.h"
#include "asc/host/tiling.h"
// IWYU pragma: end_exports

#endif // ASC_HOST_H
