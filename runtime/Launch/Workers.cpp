//===- Workers.cpp - The threads that help launches -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A general pool such as oneTBB's would not do. Its locks may be held at a fork,
// and a launch could wait in it for a place that is taken by another launch,
// which polls for the first.
//
//===----------------------------------------------------------------------===//

#include "Launch/Workers.h"

#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <system_error>
#include <thread>
#include <vector>

using namespace asc_runtime;

/// Waking a thread takes longer than a small launch does, so a thread looks for
/// this long before it sleeps.
static constexpr std::chrono::microseconds kSpinTime(100);

namespace {

class Pool {
public:
  static Pool &get() {
    static LazyStatic<Pool> pool;
    return *pool;
  }

  void run(Job &job, int helpers, std::chrono::milliseconds interval);

private:
  using Lock = std::unique_lock<std::mutex>;

  struct Offer {
    Job &job;
    /// The helpers that may still join, and those that are at work.
    int wanted;
    std::atomic<int> working = 0;
  };

  static void forgetThreads();
  void post(Offer &offer);
  void withdraw(Offer &offer);
  [[noreturn]] void serve();

  ForkSafe<std::mutex> mutex{forgetThreads};
  std::condition_variable offered, finished;
  /// Those that want helpers, the oldest first.
  std::vector<Offer *> offers;
  /// Whether there are any, for a look without the lock.
  std::atomic<bool> hasOffers = false;
  int threads = 0;
};

} // namespace

/// Returns whether `isMet()` has come to hold. It does not yield, which on a
/// busy machine would cost a whole time slice.
template <class Condition>
static bool spinUntil(Condition isMet) {
  using Clock = std::chrono::steady_clock;
  if (isMet())
    return true;
  for (const auto end = Clock::now() + kSpinTime; Clock::now() < end;)
    if (isMet())
      return true;
  return false;
}

void Pool::forgetThreads() {
  Pool &pool = get();
  new (&pool.offered) std::condition_variable;
  new (&pool.finished) std::condition_variable;
  pool.offers.clear();
  pool.hasOffers = false;
  pool.threads = 0;
}

void Pool::post(Offer &offer) {
  const int helpers = offer.wanted;
  {
    const Lock lock(mutex);
    try {
      for (; threads < helpers; ++threads)
        std::thread([this] { serve(); }).detach();
    } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
      // Any number of threads can do a job.
    }
    offers.push_back(&offer);
    hasOffers = true;
  }
  for (int i = 0; i < helpers; ++i)
    offered.notify_one();
}

void Pool::withdraw(Offer &offer) {
  offers.erase(std::remove(offers.begin(), offers.end(), &offer), offers.end());
  hasOffers = !offers.empty();
}

void Pool::serve() {
  while (true) {
    const bool hasSeenOffer = spinUntil([&] { return hasOffers.load(); });
    Lock lock(mutex);
    if (offers.empty() && !hasSeenOffer)
      offered.wait(lock);
    if (offers.empty())
      continue;
    Offer &offer = *offers.front();
    ++offer.working;
    if (--offer.wanted == 0)
      withdraw(offer);
    lock.unlock();
    offer.job.work();
    lock.lock();
    if (--offer.working == 0)
      finished.notify_all();
  }
}

void Pool::run(Job &job, int helpers, std::chrono::milliseconds interval) {
  Offer offer{job, helpers};
  post(offer);
  job.work();

  const auto isDone = [&] { return offer.working == 0; };
  Lock lock(mutex);
  withdraw(offer);
  if (isDone())
    return;
  lock.unlock();
  spinUntil(isDone);
  lock.lock();
  if (interval.count() == 0)
    return finished.wait(lock, isDone);
  while (!finished.wait_for(lock, interval, isDone)) {
    lock.unlock();
    job.whileWaiting();
    lock.lock();
  }
}

void asc_runtime::runOnWorkers(Job &job, int helpers,
                               std::chrono::milliseconds interval) {
  Pool::get().run(job, helpers, interval);
}
