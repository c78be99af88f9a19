//===- Checked.h - Whether a test is built with the checker ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_CHECKED_H
#define ORACLE_CHECKED_H

namespace oracle {

#ifdef CHECKED
inline constexpr bool kChecked = true;
#else
inline constexpr bool kChecked = false;
#endif

} // namespace oracle

#endif // ORACLE_CHECKED_H
