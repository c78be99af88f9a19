//===- Handles.h - The objects behind acl's pointers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_HANDLES_H
#define ASC_RUNTIME_ACL_HANDLES_H

#include "Acl/Error.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace asc_runtime::acl {

/// The live objects of type `T`, so that a wrong handle gets an error instead
/// of a crash. `T::kName` names the type.
template <typename T>
class Handles {
public:
  using Pointer = std::shared_ptr<T>;

  static void *add(Pointer object = std::make_shared<T>()) {
    const std::scoped_lock lock(get().mutex);
    return get().live.emplace(object.get(), object).first->second.get();
  }

  static Pointer find(const void *handle) {
    const std::scoped_lock lock(get().mutex);
    const auto found = get().live.find(handle);
    if (found == get().live.end())
      refuse(handle ? ACL_ERROR_RT_PARAM_INVALID : ACL_ERROR_INVALID_PARAM,
             "the ", T::kName, " is ",
             handle ? "destroyed, or was never created" : "null");
    return found->second;
  }

  static Pointer remove(const void *handle) {
    Pointer object = find(handle);
    const std::scoped_lock lock(get().mutex);
    get().live.erase(handle);
    return object;
  }

  static std::vector<Pointer> getAll() {
    const std::scoped_lock lock(get().mutex);
    std::vector<Pointer> all;
    all.reserve(get().live.size());
    for (const auto &entry : get().live)
      all.push_back(entry.second);
    return all;
  }

private:
  static Handles &get() {
    static LazyStatic<Handles> handles;
    return *handles;
  }

  ForkSafe<std::mutex> mutex;
  std::unordered_map<const void *, Pointer> live;
};

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_HANDLES_H
