//===- ForkSafe.h - Locks that a forked child can use ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_FORKSAFE_H
#define ASC_RUNTIME_SUPPORT_FORKSAFE_H

#include <mutex>
#include <new>

namespace asc_runtime {

/// A lock on the list of those that `fork` takes. It is never destroyed.
class ForkLock {
public:
  ForkLock(const ForkLock &) = delete;
  ForkLock &operator=(const ForkLock &) = delete;

  /// Keeps other threads from forking. One thread may hold several.
  static std::unique_lock<std::recursive_mutex> delayForks();

protected:
  ForkLock() = default;
  ~ForkLock() = default;

  void enlist();

private:
  virtual bool tryTake() = 0;
  virtual void release() = 0;
  virtual void resetInChild() = 0;

  static void takeAll();
  static void releaseAll();
  static void resetAll();

  ForkLock *next = nullptr;
};

/// A `Mutex` for state that belongs to the whole process. No thread holds it
/// at the moment of a `fork`, so the child finds that state whole.
template <class Mutex>
class ForkSafe final : public Mutex, private ForkLock {
public:
  /// The child calls `forgetThreads`, to drop what the parent's threads were
  /// doing. It must take no lock.
  explicit ForkSafe(void (*forgetThreads)() = nullptr) noexcept
      : forgetThreads(forgetThreads) {
    enlist();
  }

private:
  bool tryTake() override { return Mutex::try_lock(); }
  void release() override { Mutex::unlock(); }
  void resetInChild() override {
    // The lock may name its owner and its waiters, none of which is here.
    Mutex::unlock();
    new (static_cast<Mutex *>(this)) Mutex;
    if (forgetThreads)
      forgetThreads();
  }

  void (*const forgetThreads)();
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_FORKSAFE_H
