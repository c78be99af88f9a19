//===- Container.h - A device binary and how to launch from it ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The plugin writes it, and the runtime and asc-objdump read it. The layout is
// in docs/design.md.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CONTAINER_CONTAINER_H
#define ASC_CONTAINER_CONTAINER_H

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace asc_container {

/// The version that `write` writes, and the latest that `read` reads.
inline constexpr uint32_t kVersion = 1;
/// Of a container in an object, and so of its binary.
inline constexpr uint32_t kAlignment = 32;

/// One entry of a binary.
struct Kernel {
  std::string symbol;
  /// The hidden arguments: one before the user's, and one after them.
  bool takesSyncAddress = false, takesWorkspace = false;
  /// Whether its blocks must all run at once.
  bool needsAllCores = false;
  /// Where each of the user's arguments lies in the device's pack.
  std::vector<uint32_t> offsets;
  uint32_t argumentBytes = 0;
};

struct Container {
  /// Of all its kernels: `vector`, `cube`, `mix` or `mix_1_1`.
  std::string kind;
  std::vector<Kernel> kernels;
  std::string_view binary;
};

std::string write(const Container &container);

/// The container that starts at `data`, whose `binary` points into it, or else
/// what is wrong with it, such as "is damaged: ...".
std::variant<Container, std::string> read(const char *data,
                                          size_t available = SIZE_MAX);

} // namespace asc_container

#endif // ASC_CONTAINER_CONTAINER_H
