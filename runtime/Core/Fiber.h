//===- Fiber.h - A function with a stack of its own -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_FIBER_H
#define ASC_RUNTIME_CORE_FIBER_H

#include <boost/context/fiber.hpp>
#include <functional>

namespace asc_runtime {

/// Runs in turns, each on whichever thread resumes it.
class Fiber {
public:
  /// `body` starts at the first `resume`.
  explicit Fiber(std::function<void(Fiber &)> body);
  /// The body must have ended, or not started.
  ~Fiber();
  Fiber(const Fiber &) = delete;
  Fiber &operator=(const Fiber &) = delete;

  /// Returns when the body suspends itself or ends.
  void resume();
  /// For the body.
  void suspend();
  /// For the body. Calls `function` on the stack of the thread itself.
  void callOnThread(std::function<void()> function);
  bool hasStarted() const { return isStarted; }
  bool hasEnded() const { return !suspended; }

private:
  boost::context::fiber run(boost::context::fiber &&resumer);

  void enter();

  std::function<void(Fiber &)> body;
  /// What the body has asked its thread to call.
  std::function<void()> errand;
  boost::context::stack_context stack;
  /// While the body runs, who resumed it; while it waits, the body itself.
  boost::context::fiber thread, suspended;
  bool isStarted = false;

  // For the sanitizers.
  void *tsanFiber;
  const void *threadStack = nullptr;
  size_t threadStackBytes = 0;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_FIBER_H
