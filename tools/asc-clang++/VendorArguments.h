//===- VendorArguments.h - The vendor's inputs and flags ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_CLANG___VENDORARGUMENTS_H
#define ASC_TOOLS_ASC_CLANG___VENDORARGUMENTS_H

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

struct Translation {
  std::vector<std::string> arguments;
  /// Why the command is refused, or empty.
  std::string error;
};

/// Turns a command line for the vendor's compiler into one for Clang. `layer`
/// is the directory of kernel_operator.h.
Translation translateVendorArguments(const std::vector<std::string_view> &given,
                                     const std::filesystem::path &layer);

#endif // ASC_TOOLS_ASC_CLANG___VENDORARGUMENTS_H
