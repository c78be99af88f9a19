//===- leftovers.h - State that passes from kernel to kernel --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DETAIL_LEFTOVERS_H
#define ASC_DETAIL_LEFTOVERS_H

#include "../abi/settings.h"
#include "registers.h"

namespace asc::detail {

/// Has the checker warn at this line if `setting` is on when the kernel ends.
inline void noteSetting(asc_abi::Setting setting, bool isOn) {
  op("note_setting", static_cast<int64_t>(setting), isOn,
     attr("asc.check_only", 1));
}

inline void setAtomicOp(asc_abi::AtomicOp atomicOp) {
  registers.atomicOp = atomicOp;
  noteSetting(asc_abi::Setting::Atomics, atomicOp != asc_abi::AtomicOp::None);
}

/// Has the checker warn of any op that relies on a register before it is set.
inline void forgetRegisters() {
  registers.isLeftOver = {true, true, true, true};
}

/// `message` says which register an op reads, and how to set it.
inline void expectSet(bool isSet, const char *message) {
  expectIfChecked(isSet, message, "leftover state");
}

/// A value that is garbage to the checker, which says that it is `what`.
inline uint64_t getUnset(const char *what) {
  return op<uint8_t>("unset", attr("what", what)) * 0x0101010101010101ULL;
}

} // namespace asc::detail

#endif // ASC_DETAIL_LEFTOVERS_H
