//===- LazyStatic.h - Statics that are never destroyed --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_LAZYSTATIC_H
#define ASC_RUNTIME_SUPPORT_LAZYSTATIC_H

#include "Support/ForkSafe.h"
#include "Support/Sanitizers.h"

#include <atomic>

namespace asc_runtime {

/// For a static that is made on first use and never destroyed: a program's
/// static constructors and destructors call the runtime in any order. It needs
/// no guard from the compiler, which a forked child might find taken.
template <class T>
class LazyStatic {
public:
  T &operator*() {
    return get([] { return new T; });
  }

  /// `make` returns the object, from `new`. If it throws, the next use tries
  /// again.
  template <class Make>
  T &get(const Make &make) {
    T *found = object.load(std::memory_order_acquire);
    if (!found)
      return create(make);
    // ThreadSanitizer sees the allocation, but not the atomic.
    tellSanitizer(__tsan_acquire, this);
    return *found;
  }

private:
  template <class Make>
  [[gnu::noinline]] T &create(const Make &make) {
    const auto lock = ForkLock::delayForks();
    if (!object) {
      T *made = make();
      tellSanitizer(__tsan_release, this);
      object = made;
    }
    return *object;
  }

  std::atomic<T *> object = nullptr;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_LAZYSTATIC_H
