//===- debug_functions.h - Debugging aids outside of AscendC:: ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_DEBUG_FUNCTIONS_H
#define ASC_ASCENDC_LAYER_DEBUG_FUNCTIONS_H

#include "debug.h"

#include <stdio.h>

using asc::printf;

template <class T>
ASC_BUILTIN void asc_dump_gm(T *input, int64_t desc, int64_t dumpSize) {
  using Element = std::remove_cv_t<T>;
  asc::dump_tensor(asc::GlobalTensor<Element>(const_cast<Element *>(input)),
                   desc, dumpSize);
}

template <class T>
ASC_BUILTIN void asc_dump(T *input, int64_t desc, int64_t dumpSize) {
  asc_dump_gm(input, desc, dumpSize);
}

// NOLINTBEGIN(bugprone-macro-parentheses): SPACE is a qualifier.
#define ASC_DUMP_LOCAL(NAME, SPACE, POSITION)                                  \
  template <class T>                                                           \
  ASC_BUILTIN void NAME(SPACE T *input, int64_t desc, int64_t dumpSize) {      \
    const asc::LocalTensor<std::remove_cv_t<T>> tensor(                        \
        asc::TPosition::POSITION, reinterpret_cast<int64_t>(input), dumpSize); \
    asc::dump_tensor(tensor, desc, dumpSize);                                  \
  }                                                                            \
  template <class T>                                                           \
  ASC_BUILTIN void asc_dump(SPACE T *input, int64_t desc, int64_t dumpSize) {  \
    NAME(input, desc, dumpSize);                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

ASC_DUMP_LOCAL(asc_dump_ubuf, __ubuf__, VECCALC)
ASC_DUMP_LOCAL(asc_dump_l1buf, __cbuf__, A1)
ASC_DUMP_LOCAL(asc_dump_cbuf, __cc__, CO1)

#undef ASC_DUMP_LOCAL

ASC_BUILTIN void asc_time_stamp(int64_t descId) {
  asc::print_time_stamp(descId);
}

ASC_BUILTIN void asc_prof_start() { asc::metrics_prof_start(); }
ASC_BUILTIN void asc_prof_stop() { asc::metrics_prof_stop(); }

#endif // ASC_ASCENDC_LAYER_DEBUG_FUNCTIONS_H
