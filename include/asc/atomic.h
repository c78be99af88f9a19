//===- atomic.h - Copies that update global memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ATOMIC_H
#define ASC_ATOMIC_H

#include "detail/leftovers.h"

namespace asc {

/// Sets the type as which atomic copies read their bytes, whatever their
/// tensors hold: `int8_t`, `int16_t`, `int32_t`, `half`, `bfloat16` or `float`.
template <class T>
ASC_BUILTIN void set_atomic_type() {
  using E = asc_abi::ElementType;
  constexpr E type = detail::elementType<T>;
  detail::require(
      detail::isElement<T> &&
          (type == E::Int8 || type == E::Int16 || type == E::Int32 ||
           type == E::Half || type == E::BFloat16 || type == E::Float),
      "atomic copies take int8_t, int16_t, int32_t, half, bfloat16 or float");
  detail::registers.atomicType = type;
}

/// Makes every later copy to global memory atomically add its elements, of type
/// `T`, to those that are there. Integers wrap.
template <class T>
ASC_BUILTIN void set_atomic_add() {
  set_atomic_type<T>();
  detail::setAtomicOp(asc_abi::AtomicOp::Add);
}

/// Makes every later copy to global memory atomically keep the greater of each
/// element, of type `T`, and the one that is there. NaN wins.
template <class T>
ASC_BUILTIN void set_atomic_max() {
  set_atomic_type<T>();
  detail::setAtomicOp(asc_abi::AtomicOp::Max);
}

/// Makes every later copy to global memory atomically keep the lesser of each
/// element, of type `T`, and the one that is there. NaN wins.
template <class T>
ASC_BUILTIN void set_atomic_min() {
  set_atomic_type<T>();
  detail::setAtomicOp(asc_abi::AtomicOp::Min);
}

/// Makes copies overwrite global memory again, as when a kernel starts.
ASC_BUILTIN void set_atomic_none() {
  detail::setAtomicOp(asc_abi::AtomicOp::None);
}

} // namespace asc

#endif // ASC_ATOMIC_H
