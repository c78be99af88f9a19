//===- core_state.h - What a core keeps for later, and its caches ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CORE_STATE_H
#define ASC_CORE_STATE_H

#include "detail/registers.h"
#include "tensor.h"

namespace asc {

/// The element type of atomic stores.
enum class AtomicDtype {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16,
};

/// What an atomic store does.
enum class AtomicOp { ATOMIC_SUM };

/// An `AtomicDtype` and an `AtomicOp`, as numbers.
struct StoreAtomicConfig {
  uint16_t atomic_type;
  uint16_t atomic_op;
};

/// Sets the register for atomic stores, which `data_copy` does not read. Both
/// arguments must fold to constants.
ASC_BUILTIN void set_store_atomic_config(AtomicDtype atomic_type,
                                         AtomicOp atomic_op) {
  detail::expectConstant(atomic_type, "the type of atomic stores");
  detail::expectConstant(atomic_op, "the op of atomic stores");
  detail::require(atomic_type >= AtomicDtype::ATOMIC_NONE &&
                      atomic_type <= AtomicDtype::ATOMIC_BF16 &&
                      atomic_op == AtomicOp::ATOMIC_SUM,
                  "'set_store_atomic_config' is given an enum whose value is "
                  "out of range");
  detail::registers.storeAtomicType = static_cast<uint16_t>(atomic_type);
  detail::registers.storeAtomicOp = static_cast<uint16_t>(atomic_op);
}

/// What `set_store_atomic_config` set last, or two zeros.
ASC_BUILTIN StoreAtomicConfig get_store_atomic_config() {
  return {detail::registers.storeAtomicType, detail::registers.storeAtomicOp};
}

/// Keeps `context` in slot `index`, a constant. Only 0 and 1 hold anything.
ASC_BUILTIN void set_hccl_context(int64_t index, uint8_t *context) {
  detail::expectConstant(index, "the index of an HCCL context");
  if (index == 0 || index == 1)
    detail::registers.hcclContexts[index] = context;
}

/// What the block has put into slot `index`, a constant, or else null.
ASC_BUILTIN uint8_t *get_hccl_context(int64_t index) {
  detail::expectConstant(index, "the index of an HCCL context");
  return index == 0 || index == 1 ? detail::registers.hcclContexts[index]
                                  : nullptr;
}

/// Names the system's workspace, unless the block has done so already.
ASC_BUILTIN void set_sys_workspace(uint8_t *workspace) {
  if (!detail::registers.sysWorkspace)
    detail::registers.sysWorkspace = workspace;
}

/// The system's workspace, or null before `set_sys_workspace`.
ASC_BUILTIN uint8_t *get_sys_workspace() {
  return detail::registers.sysWorkspace;
}

/// A hint that the 64-byte line `cache_offset` bytes into `src` will be read.
/// `T` is `uint64_t`. It changes no result.
template <class T>
ASC_BUILTIN void data_cache_preload(const GlobalTensor<T> &src,
                                    int64_t cache_offset) {
  detail::op("data_cache_preload", src, cache_offset);
}

/// A hint that the next `pre_fetch_len` times 2 KiB of code will run; at most
/// 7. It changes no result.
ASC_BUILTIN void icache_preload(int64_t pre_fetch_len) {
  detail::op("icache_preload", pre_fetch_len);
}

/// 1 while `icache_preload` is at work. On the CPU it is always 0.
ASC_BUILTIN int64_t get_icache_preload_status() { return 0; }

} // namespace asc

#endif // ASC_CORE_STATE_H
