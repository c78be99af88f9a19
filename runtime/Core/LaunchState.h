//===- LaunchState.h - What the blocks of a launch share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_LAUNCHSTATE_H
#define ASC_RUNTIME_CORE_LAUNCHSTATE_H

#include "Core/Fault.h"

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace asc_runtime {

/// Is empty unless the kernel has an observer.
class LaunchState {
public:
  /// What one part of an observer keeps. Blocks may use it from many threads.
  struct Shared {
    virtual ~Shared() = default;
    /// All blocks have ended. May give the launch a fault, or another one.
    virtual void finish(std::optional<BlockFault> &) {}
    /// The same, once all parts have finished.
    virtual void publish(std::optional<BlockFault> &) {}
  };

  /// The launch's one `T`, made on first use. Ask once for each block.
  template <class T>
  T &get() {
    const std::scoped_lock lock(mutex);
    for (const std::unique_ptr<Shared> &state : states)
      if (auto *found = dynamic_cast<T *>(state.get()))
        return *found;
    return static_cast<T &>(*states.emplace_back(std::make_unique<T>()));
  }

  void finish(std::optional<BlockFault> &fault) {
    for (const std::unique_ptr<Shared> &state : states)
      state->finish(fault);
    for (const std::unique_ptr<Shared> &state : states)
      state->publish(fault);
  }

private:
  std::mutex mutex;
  std::vector<std::unique_ptr<Shared>> states;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_LAUNCHSTATE_H
