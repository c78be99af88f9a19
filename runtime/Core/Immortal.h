//===- Immortal.h - A singleton that is never destroyed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_IMMORTAL_H
#define ASC_RUNTIME_CORE_IMMORTAL_H

#include "Core/Sanitizers.h"

namespace asc_runtime {

/// For a function's static, which is made on first use and never destroyed:
/// a program's static constructors and destructors call the runtime in any
/// order.
template <class T>
class Immortal {
public:
  // ThreadSanitizer sees the allocation, but not the guard of the static.
  explicit Immortal(T *object = new T) : object(object) {
    tellSanitizer(__tsan_release, this);
  }
  T &operator*() {
    tellSanitizer(__tsan_acquire, this);
    return *object;
  }

private:
  T *object;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_IMMORTAL_H
