//===- Fiber.cpp - A function with a stack of its own ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Never compiled with a sanitizer, which could not follow the frames that span
// a switch.
//
//===----------------------------------------------------------------------===//

#include "Core/Fiber.h"

#include "Core/Signals.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"
#include "Support/Sanitizers.h"
#include "asc/abi.h"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <mutex>
#include <utility>
#include <vector>

using namespace asc_runtime;
using boost::context::fiber;
using boost::context::stack_context;

namespace {

/// Keeps stacks for later launches, since mapping one takes longer than a small
/// kernel does.
class StackPool {
public:
  stack_context allocate() {
    const std::scoped_lock lock(mutex);
    if (getIdle().empty())
      return boost::context::protected_fixedsize_stack(kBytes).allocate();
    const stack_context stack = getIdle().back();
    getIdle().pop_back();
    return stack;
  }

  void deallocate(stack_context &stack) {
    const std::scoped_lock lock(mutex);
    getIdle().push_back(stack);
  }

private:
  /// The kernel's variables, and as much again for spills and the runtime.
  static constexpr size_t kBytes = 2 * asc_abi::kMaxStackBytes;

  static std::vector<stack_context> &getIdle() {
    static LazyStatic<std::vector<stack_context>> idle;
    return *idle;
  }

  static inline ForkSafe<std::mutex> mutex;
};

} // namespace

Fiber::Fiber(std::function<void(Fiber &)> body)
    : body(std::move(body)), stack(StackPool().allocate()),
      tsanFiber(tellSanitizer(__tsan_create_fiber, 0)) {
  suspended = fiber(
      std::allocator_arg,
      boost::context::preallocated(stack.sp, stack.size, stack), StackPool(),
      [this](fiber &&resumer) { return run(std::move(resumer)); });
}

Fiber::~Fiber() {
  // Boost would unwind it too, but behind the sanitizers' backs.
  body = nullptr;
  if (!hasEnded())
    enter();
  tellSanitizer(__tsan_destroy_fiber, tsanFiber);
}

fiber Fiber::run(fiber &&resumer) {
  thread = std::move(resumer);
  tellSanitizer(__sanitizer_finish_switch_fiber, nullptr, &threadStack,
                &threadStackBytes);
  isStarted = true;
  if (body)
    body(*this);
  tellSanitizer(__sanitizer_start_switch_fiber, nullptr, threadStack,
                threadStackBytes);
  return std::move(thread);
}

void Fiber::resume() {
  for (enter(); errand; enter())
    std::exchange(errand, nullptr)();
}

void Fiber::callOnThread(std::function<void()> function) {
  errand = std::move(function);
  suspend();
}

void Fiber::enter() {
  void *fakeStack = nullptr;
  void *tsanThread = tellSanitizer(__tsan_get_current_fiber);
  tellSanitizer(__sanitizer_start_switch_fiber, &fakeStack,
                static_cast<char *>(stack.sp) - stack.size, stack.size);
  tellSanitizer(__tsan_switch_to_fiber, tsanFiber, 0);
  void *outer = exchangeRecoveryPoint(nullptr);
  suspended = std::move(suspended).resume();
  exchangeRecoveryPoint(outer);
  tellSanitizer(__tsan_switch_to_fiber, tsanThread, 0);
  tellSanitizer(__sanitizer_finish_switch_fiber, fakeStack, nullptr, nullptr);
}

void Fiber::suspend() {
  void *fakeStack = nullptr;
  tellSanitizer(__sanitizer_start_switch_fiber, &fakeStack, threadStack,
                threadStackBytes);
  void *own = exchangeRecoveryPoint(nullptr);
  thread = std::move(thread).resume();
  exchangeRecoveryPoint(own);
  tellSanitizer(__sanitizer_finish_switch_fiber, fakeStack, &threadStack,
                &threadStackBytes);
}
