//===- scratch_forms.h - Overloads with and without scratch ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_SCRATCH_FORMS_H
#define ASC_ASCENDC_LAYER_ADV_SCRATCH_FORMS_H

/// Expands `DEFINE(PARAMETER, SCRATCH)` for a function that takes its scratch,
/// and for one that uses the stack space. `PARAMETER` ends in a comma.
#define ASC_DETAIL_BOTH_FORMS(DEFINE)                                          \
  DEFINE(ASC_DETAIL_SCRATCH_PARAMETER, scratch)                                \
  DEFINE(, asc::detail::OptionalScratch())

/// The same for a `DEFINE` that takes other arguments first.
#define ASC_DETAIL_BOTH_FORMS_OF(DEFINE, ...)                                  \
  DEFINE(__VA_ARGS__, ASC_DETAIL_SCRATCH_PARAMETER, scratch)                   \
  DEFINE(__VA_ARGS__, , asc::detail::OptionalScratch())

#define ASC_DETAIL_SCRATCH_PARAMETER const LocalTensor<uint8_t> &scratch,

#endif // ASC_ASCENDC_LAYER_ADV_SCRATCH_FORMS_H
