//===- Sanitizers.h - What a program's sanitizers must know ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A sanitizer intercepts the C library for the whole program, so it sees a part of
// what the runtime does. These functions are null in a program without one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_SANITIZERS_H
#define ASC_RUNTIME_SUPPORT_SANITIZERS_H

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void *address,
                                               size_t bytes);
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **fakeStack,
                                                  const void *bottom,
                                                  size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *fakeStack,
                                                   const void **oldBottom,
                                                   size_t *oldBytes);
[[gnu::weak]] void __tsan_acquire(void *address);
[[gnu::weak]] void __tsan_release(void *address);
[[gnu::weak]] void *__tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void *fiber);
[[gnu::weak]] void *__tsan_get_current_fiber();
[[gnu::weak]] void __tsan_switch_to_fiber(void *fiber, unsigned flags);
[[gnu::weak]] void AnnotateIgnoreWritesBegin(const char *file, int line);
[[gnu::weak]] void AnnotateIgnoreWritesEnd(const char *file, int line);
}
// NOLINTEND(readability-identifier-naming)

namespace asc_runtime {

/// Calls one of the above, if the program has it.
template <class Result, class... Params, class... Args>
Result tellSanitizer(Result (*function)(Params...), Args... args) {
  return function ? function(args...) : Result();
}

/// While it lives, ThreadSanitizer ignores this thread's or fiber's accesses.
/// Of a kernel it would see the calls of `memcpy`, but not what orders them.
/// A runtime that is itself built with the sanitizer hides nothing.
class HiddenAccesses {
public:
  HiddenAccesses() {
    if (!__has_feature(thread_sanitizer))
      tellSanitizer(AnnotateIgnoreWritesBegin, __FILE_NAME__, __LINE__);
  }
  ~HiddenAccesses() {
    if (!__has_feature(thread_sanitizer))
      tellSanitizer(AnnotateIgnoreWritesEnd, __FILE_NAME__, __LINE__);
  }
  HiddenAccesses(const HiddenAccesses &) = delete;
  HiddenAccesses &operator=(const HiddenAccesses &) = delete;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_SANITIZERS_H
