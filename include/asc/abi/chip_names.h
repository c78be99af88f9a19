//===- chip_names.h - Finds a chip by its name ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_CHIP_NAMES_H
#define ASC_ABI_CHIP_NAMES_H

#include "chips.h"

#include <string>
#include <strings.h>

namespace asc_abi {

/// Ignores the case of letters. The name of a family stands for its first
/// variant. Null if there is no such chip.
inline const Chip *findChip(const std::string &name) {
  for (const Chip &chip : kChips)
    for (const char *known : {chip.name, chip.family})
      if (strcasecmp(name.c_str(), known) == 0)
        return &chip;
  return nullptr;
}

/// All names, for a message.
inline std::string listChips() {
  std::string list;
  for (const Chip &chip : kChips)
    list.append(list.empty() ? "" : ", ").append(chip.name);
  return list;
}

} // namespace asc_abi

#endif // ASC_ABI_CHIP_NAMES_H
