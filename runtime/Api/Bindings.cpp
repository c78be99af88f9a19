//===- Bindings.cpp - What other languages' bindings call -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Launch.h"
#include "Launch/Registry.h"
#include "Support/Failure.h"
#include "asc/host/binding_abi.h"

#include <dlfcn.h>

using namespace asc_runtime;

size_t asc_abi::asc_rt_list_kernels(void *library, const Kernel **kernels,
                                    size_t capacity) noexcept {
  void *wanted = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, &wanted) != 0)
    return 0;
  size_t count = 0;
  for (const Kernel *kernel : getDescriptors()) {
    Dl_info info;
    void *home = nullptr;
    if (!dladdr1(kernel, &info, &home, RTLD_DL_LINKMAP) || home != wanted)
      continue;
    if (count < capacity)
      kernels[count] = kernel;
    ++count;
  }
  return count;
}

asc_abi::Failure *asc_abi::asc_rt_launch_on_arrays(
    Stub stub, int64_t blocks, const Argument *arguments, size_t count,
    const Array *arrays, size_t arrayCount, uint64_t tilingKey,
    bool (*isInterrupted)()) noexcept {
  return catchFailure([&] {
           Launch launch(stub, blocks, arguments, count);
           launch.setTilingKey(tilingKey);
           launch.lend(arrays, arrayCount);
           const Interruption ask = isInterrupted;
           launch.run(ask ? &ask : nullptr);
         })
      .release();
}
