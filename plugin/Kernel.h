//===- Kernel.h - What the stages know of a kernel ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_KERNEL_H
#define ASC_PLUGIN_KERNEL_H

#include "plugin/Reporter.h"

#include <optional>
#include <string>
#include <vector>

namespace asc_plugin {

/// How the names of `asc::detail::builtin` and `asc::detail::registers` mangle.
inline constexpr llvm::StringLiteral kBuiltinPrefix = "_ZN3asc6detail7builtinI";
inline constexpr llvm::StringLiteral kRegistersSymbol =
    "_ZN3asc6detail9registersE";

/// What `assert` calls when it fails. In a kernel, that is a fault.
inline constexpr llvm::StringLiteral kAssertFunction = "__assert_fail";

/// The annotation that `[[asc::kernel]]` leaves on a function. With a dot and
/// an index, it tells which kernel a function of the host module is.
inline constexpr llvm::StringLiteral kKernelAnnotation = "asc.kernel";

/// On a function of the host module that only a core may run.
inline constexpr llvm::StringLiteral kDeviceOnlyAnnotation = "asc.device_only";

/// Where `__BLOCK_LOCAL__` puts a variable.
inline constexpr llvm::StringLiteral kBlockLocalSection = "asc_block_local";

inline constexpr llvm::StringLiteral kKernelKinds[] = {"vector", "cube", "mix",
                                                       "mix_1_1"};

struct Kernel {
  struct Parameter {
    uint32_t offset;
    uint32_t size;
    uint32_t alignment;
    /// A struct, which the entry takes by its address.
    bool isAggregate;
    std::string name;
  };

  /// The code of one core of a block; see `asc_abi::Image`.
  struct Image {
    std::string entry;
    bool isCube;
    uint32_t automaticBytes;
    bool cooperates, polls, followsPointers;
    uint32_t localBytes;
    /// For Ascend: which of the file's containers has it, and at which index.
    std::optional<size_t> container = std::nullopt;
    uint32_t index = 0;
  };

  /// Whether `other` is this kernel in another parse of the file.
  bool isSameAs(const Kernel &other) const {
    return name == other.name && signature == other.signature;
  }

  /// As the source spells it, with namespaces and template arguments.
  std::string name;
  /// The symbol of its device code.
  std::string entry;
  /// JSON for `asc_abi::Kernel::signature`.
  std::string signature;
  SourceLine line;
  std::vector<Parameter> parameters;
  uint32_t argumentBytes = 0;
  bool hasManualSync = false;
  /// Whether it is `__global__`.
  bool isAscendC = false;
  /// The attribute that gives its kind, such as `mix`, or empty.
  llvm::StringRef kind;
  /// Known once it is compiled.
  std::vector<Image> images;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_KERNEL_H
