//===- SparseIndices.h - The indices of a sparse matrix -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CUBE_SPARSEINDICES_H
#define ASC_RUNTIME_CUBE_SPARSEINDICES_H

#include "Core/Core.h"
#include "asc/abi/loads.h"

namespace asc_runtime {

/// What `load_data_with_sparse` last loaded along with the bytes at `inL0B`:
/// two bits for each byte and in their order, the low bits first.
inline uint8_t *getSparseIndices(asc_abi::Core *core, const uint8_t *inL0B) {
  const uint8_t *const start =
      core->ub + asc_abi::getInfo(asc_abi::Memory::L0B).start;
  return CoreState::from(core).sparseIndices + ((inL0B - start) / 4);
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CUBE_SPARSEINDICES_H
