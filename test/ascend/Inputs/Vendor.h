//===- Vendor.h - What the vendor's headers leave to an entry -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Our headers stand in for the vendor's headers and also for the entry that its
// build generates. A kernel that the loader starts has no such entry, so this
// takes away what ours do in its place.
//
//===----------------------------------------------------------------------===//

#ifndef ASCEND_VENDOR_H
#define ASCEND_VENDOR_H

#include "lib/matmul_intf.h"

#ifndef ASCENDC_CUBE_ONLY
namespace AscendC {

/// Tells a block's vector cores that their queues of messages are empty.
inline constexpr int kWorkspaceFlag = 15;

__aicore__ ASC_BUILTIN void clearAndNotify(uint8_t *workspace) {
  asc::detail::require(workspace && workspace == GetSysWorkSpacePtr(),
                       "the Matmuls use another workspace than was cleared");
  clearWorkspace(workspace);
  if ASCEND_IS_AIC
    NotifyEvent<PIPE_MTE3>(kWorkspaceFlag);
}

} // namespace AscendC

#define clearWorkspace clearAndNotify
#undef REGIST_MATMUL_OBJ
#define REGIST_MATMUL_OBJ(...)                                                 \
  REGIST_CUBE_OBJ(__VA_ARGS__);                                                \
  AscendC::WaitEvent(AscendC::kWorkspaceFlag)
#endif

#endif // ASCEND_VENDOR_H
