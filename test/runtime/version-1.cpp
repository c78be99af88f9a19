// A descriptor of version 1 still runs. Its layout is written out here, so that
// no change of asc/abi.h can change it too.
//
// RUN: %clangxx %s %runtime -o %t && %t | FileCheck %s

#include <asc/abi.h>
#include <asc/host.h>

#include <cstdio>

namespace released {

struct Core {
  uint8_t *ub;
  int64_t blockIdx, blockNum;
};

struct Image {
  uint32_t target, coreKind, isa, automaticBytes;
  void (*entry)(Core *, const void *);
  bool cooperates;
};
static_assert(sizeof(Image) == 32);

struct Kernel {
  uint32_t version, argumentBytes, parameterCount, imageCount;
  void (*stub)();
  const char *name, *signature;
  const void *parameters;
  const Image *images;
};

} // namespace released

#ifdef __aarch64__
constexpr uint32_t kIsa = 4;
#else
constexpr uint32_t kIsa = 0;
#endif

static int64_t seen[50];

static void stub() {}

static void entry(released::Core *core, const void *) {
  seen[core->blockIdx] += core->blockNum;
}

int main() {
  for (const bool cooperates : {false, true}) {
    const released::Image image = {0, 0, kIsa, 0, entry, cooperates};
    const released::Kernel kernel = {1, 0, 0, 1, stub, "old", "[]", {}, &image};
    const auto *descriptor = reinterpret_cast<const asc_abi::Kernel *>(&kernel);
    asc_abi::asc_rt_register_kernel(descriptor);
    asc::launch(stub, 50);
    asc_abi::asc_rt_unregister_kernel(descriptor);
  }
  int right = 0;
  for (const int64_t sum : seen)
    right += sum == 100;
  // CHECK: 50 blocks
  std::printf("%d blocks\n", right);
}
