//===- Pointers.h - The pointers among a kernel's arguments ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ASCEND_POINTERS_H
#define ASC_RUNTIME_ASCEND_POINTERS_H

#include <string>
#include <vector>

namespace asc_runtime::ascend {

struct Pointer {
  /// In the CPU's pack.
  size_t offset;
  /// Such as `tiling.rows[2]`.
  std::string name;
};

/// `signature` is that of an `asc_abi::Kernel`. Leaves out the members of
/// unions, which may hold something else.
std::vector<Pointer> findPointers(const char *signature);

} // namespace asc_runtime::ascend

#endif // ASC_RUNTIME_ASCEND_POINTERS_H
