//===- Signals.cpp - What the runtime does on a signal --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Signals.h"

#include "Core/Fault.h"
#include "Support/ForkSafe.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csetjmp>
#include <csignal>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

using namespace asc_runtime;

namespace {
struct RecoveryPoint {
  sigjmp_buf registers;
  /// Where the thread that has its stack keeps it. Fibers change threads.
  RecoveryPoint **volatile slot;
  /// As the handler was told.
  volatile int signal, code;
  const void *volatile address;
};

/// What one of our handlers stands in front of.
struct Chain {
  bool isInstalled = false;
  struct sigaction previous = {};
};
} // namespace

/// A handler that comes after ours may call ours in turn. So each time that we
/// go in front again, it is with another handler, which has a chain of its own.
constexpr size_t kHandlers = 8;

/// Leads a handler to its thread's slot. It must not use the `thread_local`,
/// whose first use on a thread may allocate.
static pthread_key_t slotKey;
static Chain chains[kHandlers][NSIG];
static std::atomic<void (*)()> rescueFunction = nullptr;

static void makeSlotKey() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_key_create(&slotKey, nullptr); });
}

/// Holds this thread's recovery point, or null.
static RecoveryPoint **getSlot() {
  static thread_local struct {
    RecoveryPoint *point;
    bool isRegistered;
  } slot;
  auto *own = &slot;
  if (__builtin_expect(!own->isRegistered, false)) {
    own->isRegistered = true;
    makeSlotKey();
    pthread_setspecific(slotKey, static_cast<void *>(&own->point));
  }
  return &own->point;
}

static bool isMemoryFault(int signal) {
  return signal == SIGSEGV || signal == SIGBUS;
}

// NOLINTNEXTLINE(readability-identifier-naming): the C library's other name.
extern "C" int __sigaction(int, const struct sigaction *, struct sigaction *);

/// ThreadSanitizer wraps what `sigaction` installs, and cannot report the
/// host's own crash from within that wrapper.
static int setAction(int signal, const struct sigaction *action,
                     struct sigaction *old) {
  return (isMemoryFault(signal) ? __sigaction : sigaction)(signal, action, old);
}

/// Does what would have happened without our handler.
static void passOn(struct sigaction &previous, int signal, siginfo_t *info,
                   void *context) {
  const struct sigaction action = previous;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    // The instruction faults once more, so a core dump shows it.
    const bool comesAgain = isMemoryFault(signal) && info->si_code > 0;
    if (action.sa_handler == SIG_IGN && !comesAgain)
      return;
    setAction(signal, &action, nullptr);
    if (!comesAgain)
      raise(signal);
    return;
  }
  if (action.sa_flags & SA_RESETHAND)
    previous = {};
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction(signal, info, context);
  else
    action.sa_handler(signal);
}

[[noreturn]] static void recover(RecoveryPoint *point) {
  siglongjmp(point->registers, 1);
}

/// Makes the thread call `recover` once the handler has returned. A jump out of
/// the handler itself would keep the system and ThreadSanitizer from undoing
/// what they have set up for it.
static void divert(mcontext_t &machine, RecoveryPoint *point) {
  // The stack may have overflowed, so this reuses that of the dropped frames.
  constexpr uintptr_t kClearance = 1024;
  const auto argument = reinterpret_cast<uintptr_t>(point);
  const uintptr_t stack = (argument - kClearance) & ~uintptr_t{15};
  const auto code = reinterpret_cast<uintptr_t>(recover);
#ifdef __x86_64__
  // As if a call had pushed its return address.
  machine.gregs[REG_RSP] = static_cast<greg_t>(stack - sizeof(void *));
  machine.gregs[REG_RDI] = static_cast<greg_t>(argument);
  machine.gregs[REG_RIP] = static_cast<greg_t>(code);
#else
  machine.sp = stack;
  machine.regs[0] = argument;
  machine.pc = code;
#endif
}

static void handleSignal(Chain &chain, int signal, siginfo_t *info,
                         void *context) {
  // A handler in front of ours, such as Python's, passes a fault on by `raise`.
  const bool isOwnFault = isMemoryFault(signal) &&
                          (info->si_code > 0 || (info->si_code == SI_TKILL &&
                                                 info->si_pid == getpid()));
  auto **slot = static_cast<RecoveryPoint **>(pthread_getspecific(slotKey));
  if (RecoveryPoint *point = isOwnFault && slot ? *slot : nullptr) {
    point->signal = signal;
    point->code = info->si_code;
    point->address = info->si_addr;
    return divert(static_cast<ucontext_t *>(context)->uc_mcontext, point);
  }
  const int error = errno;
  if (void (*rescue)() = rescueFunction)
    rescue();
  errno = error;
  passOn(chain.previous, signal, info, context);
}

template <size_t... Numbers>
static constexpr auto makeHandlers(std::index_sequence<Numbers...>) {
  return std::array{+[](int signal, siginfo_t *info, void *context) {
    handleSignal(chains[Numbers][signal], signal, info, context);
  }...};
}
constexpr auto kHandlerTable =
    makeHandlers(std::make_index_sequence<kHandlers>());

static struct sigaction getAction(int signal) {
  struct sigaction current = {};
  setAction(signal, nullptr, &current);
  return current;
}

static bool isOurs(const struct sigaction &action) {
  return std::count(kHandlerTable.begin(), kHandlerTable.end(),
                    action.sa_sigaction) != 0;
}

static void install(size_t handler, int signal, struct sigaction action) {
  Chain &chain = chains[handler][signal];
  chain.previous = action;
  action.sa_sigaction = kHandlerTable[handler];
  action.sa_flags =
      (action.sa_flags & (SA_RESTART | SA_NODEFER)) | SA_SIGINFO | SA_ONSTACK;
  chain.isInstalled = setAction(signal, &action, nullptr) == 0;
}

static void goInFront(int signal) {
  const struct sigaction current = getAction(signal);
  for (size_t handler = 0; handler < kHandlers && !isOurs(current); ++handler)
    if (const Chain &chain = chains[handler][signal];
        !chain.isInstalled || chain.previous.sa_handler == current.sa_handler)
      return install(handler, signal, current);
}

namespace {
using Clock = std::chrono::steady_clock;

/// Asking for the handler can take several times as long as a launch. But so
/// does replacing it, which rules that out between launches in quick
/// succession.
struct Timing {
  Clock::time_point lastLaunchEnd;
  Clock::duration quickestCall = std::chrono::nanoseconds(500);
};
} // namespace

static thread_local Timing timing;

StrayAccessScope::StrayAccessScope() {
  Timing &own = timing;
  const Clock::time_point start = Clock::now();
  if (start - own.lastLaunchEnd < own.quickestCall / 2)
    return;
  const bool isInFront = isOurs(getAction(SIGSEGV));
  own.quickestCall = std::min(own.quickestCall, Clock::now() - start);
  if (isInFront)
    return;
  const auto lock = ForkLock::delayForks();
  makeSlotKey();
  goInFront(SIGBUS);
  goInFront(SIGSEGV);
}

StrayAccessScope::~StrayAccessScope() { timing.lastLaunchEnd = Clock::now(); }

static void watch(int signal) {
  const struct sigaction current = getAction(signal);
  // A handler that has come since ours may call it. With a handler, SIGALRM is
  // the tick of a timer. And a child process inherits that a signal is ignored.
  if (current.sa_handler == SIG_DFL ||
      (!chains[0][signal].isInstalled && signal != SIGALRM &&
       current.sa_handler != SIG_IGN))
    install(0, signal, current);
}

static void stopWatching(int signal) {
  if (!isOurs(getAction(signal)))
    return;
  Chain &chain = chains[0][signal];
  setAction(signal, &chain.previous, nullptr);
  chain.isInstalled = false;
}

void asc_runtime::setRescue(void (*rescue)()) {
  rescueFunction = rescue;
  for (const int signal : {SIGABRT, SIGALRM, SIGFPE, SIGHUP, SIGILL, SIGINT,
                           SIGQUIT, SIGTERM, SIGXCPU})
    rescue ? watch(signal) : stopWatching(signal);
}

void *asc_runtime::exchangeRecoveryPoint(void *point) {
  RecoveryPoint **slot = getSlot();
  auto *next = static_cast<RecoveryPoint *>(point);
  if (next)
    next->slot = slot;
  return std::exchange(*slot, next);
}

[[noreturn]] static void throwStrayAccess(const RecoveryPoint &point) {
  // The address is lost if it has more bits than the CPU uses, or by `raise`.
  if (point.code <= 0 || point.code == SI_KERNEL)
    fault(nullptr, FaultKind::OutOfBounds,
          "the kernel uses an address that has no memory");
  const void *address = point.address;
  if (reinterpret_cast<uintptr_t>(address) < asc_abi::kNullPageBytes)
    fault(nullptr, FaultKind::BadArgument, "the kernel uses a null pointer");
  fault(nullptr, FaultKind::OutOfBounds, "the kernel uses the address ",
        address,
        point.signal == SIGSEGV && point.code == SEGV_ACCERR
            ? ", whose memory is read-only or protected"
            : ", which has no memory");
}

void asc_runtime::runKernelCode(asc_abi::Entry entry, asc_abi::Core *core,
                                const void *packedArguments) {
  // Kernels do not nest on one stack.
  struct Leave {
    ~Leave() { *point.slot = nullptr; }
    RecoveryPoint &point;
  };
  RecoveryPoint point;
  point.slot = getSlot();
  const Leave leave = {point};
  if (sigsetjmp(point.registers, /*savemask=*/0) != 0)
    throwStrayAccess(point);
  *point.slot = &point;
  entry(core, packedArguments);
}
