//===- ForkSafe.cpp - Locks that a forked child can use -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/ForkSafe.h"

#include <pthread.h>
#include <thread>

using namespace asc_runtime;

static std::recursive_mutex listMutex;
static ForkLock *firstLock = nullptr;

std::unique_lock<std::recursive_mutex> ForkLock::delayForks() {
  return std::unique_lock(listMutex);
}

void ForkLock::enlist() {
  const auto lock = delayForks();
  if (!firstLock)
    pthread_atfork(takeAll, releaseAll, resetAll);
  next = firstLock;
  firstLock = this;
}

/// The locks have no common order, so this holds none while it waits.
void ForkLock::takeAll() {
  while (true) {
    listMutex.lock();
    ForkLock *busy = firstLock;
    while (busy && busy->tryTake())
      busy = busy->next;
    if (!busy)
      return;
    for (ForkLock *taken = firstLock; taken != busy; taken = taken->next)
      taken->release();
    listMutex.unlock();
    std::this_thread::yield();
  }
}

void ForkLock::releaseAll() {
  for (ForkLock *lock = firstLock; lock; lock = lock->next)
    lock->release();
  listMutex.unlock();
}

void ForkLock::resetAll() {
  listMutex.unlock();
  new (&listMutex) std::recursive_mutex;
  for (ForkLock *lock = firstLock; lock; lock = lock->next)
    lock->resetInChild();
}
