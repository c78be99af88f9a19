//===- Entry.h - Launches a kernel from the device's pack -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASCEND_ENTRY_H
#define ASCEND_ENTRY_H

#include <asc_builtins.h>

#include <cstring>
#include <tuple>

namespace stand_in {

/// Reads arguments by the vendor's rule, not by the compiler's record of it.
class Pack {
public:
  explicit Pack(const char *bytes) : bytes(bytes) {}

  template <class T>
  T take() {
    constexpr size_t kAlignment = alignof(T) < 4 ? 4 : alignof(T);
    end = (end + kAlignment - 1) / kAlignment * kAlignment;
    T value;
    std::memcpy(static_cast<void *>(&value), bytes + end, sizeof(T));
    end += sizeof(T);
    return value;
  }

  size_t getSize() const { return end == 0 ? 8 : (end + 7) / 8 * 8; }

private:
  const char *bytes;
  size_t end = 0;
};

template <class... Parameters>
std::string launch(void (*kernel)(Parameters...), uint32_t blocks,
                   const char *bytes, size_t size) {
  Pack pack(bytes);
  const std::tuple<Parameters...> arguments{pack.take<Parameters>()...};
  if (pack.getSize() != size)
    return "the arguments have another size";
  const auto run = [&](const Parameters &...values) {
    return asc::try_launch(kernel, blocks, values...);
  };
  const auto error = std::apply(run, arguments);
  return error ? error->what() : "";
}

} // namespace stand_in

#define STAND_IN_ENTRY(NAME, SYMBOL)                                           \
  extern "C" void stand_in_##NAME(uint32_t blocks, const char *bytes,          \
                                  size_t size, std::string &error) {           \
    error = stand_in::launch(SYMBOL, blocks, bytes, size);                     \
  }

#endif // ASCEND_ENTRY_H
