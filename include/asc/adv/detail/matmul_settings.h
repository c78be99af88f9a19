//===- matmul_settings.h - What a request tells the cube core -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On a vector core, the vendor's setters only fill in the next message. The
// cube core reads them from a message that starts a product and names A or B,
// and takes a bias that is not among them as none. Any other message empties
// them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_MATMUL_SETTINGS_H
#define ASC_ADV_DETAIL_MATMUL_SETTINGS_H

#include "../../detail/builtin.h"

namespace asc::detail::matmul {

/// Follows which settings of a vector core's Matmul reach its cube core.
class Settings {
public:
  enum Kind { kA = 1, kB = 2, kBias = 4, kShape = 8, kQuant = 16 };

  void add(Kind kind) {
    pending |= kind;
    lost &= ~kind;
  }

  void remove(Kind kind) {
    pending &= ~kind;
    lost &= ~kind;
  }

  /// For a message that starts no product.
  void discard() {
    lost |= pending;
    pending = 0;
  }

  /// For the message that starts a product, tile by tile if `iterates`. Returns
  /// whether the product has a bias, given that the Matmul `hasBias`.
  bool send(bool iterates, bool hasBias) {
    requireIfChecked(
        (lost & (kA | kB | kBias)) == 0,
        "on a vector core, 'SetOrgShape' and 'SetHF32' discard the "
        "operands that were set before them; call them first");
    expectIfChecked(
        (lost & (kShape | kQuant)) == 0,
        "on a vector core, 'SetOrgShape' and 'SetHF32' discard the "
        "tail and the scales that were set before them; call them first");
    const bool isRead = (pending & (kA | kB)) != 0;
    expectIfChecked(isRead || (pending == 0 && !iterates),
                    "on a vector core, a Matmul starts again and takes new "
                    "settings only after 'SetTensorA' or 'SetTensorB'");
    const bool dropsBias = hasBias && isRead && (pending & kBias) == 0;
    expectIfChecked(
        !dropsBias,
        "this product has no bias: on a vector core, 'SetBias' holds for "
        "one product; set it again, or call 'DisableBias'");
    pending = lost = 0;
    return hasBias && !dropsBias;
  }

private:
  int pending = 0, lost = 0;
};

} // namespace asc::detail::matmul

#endif // ASC_ADV_DETAIL_MATMUL_SETTINGS_H
