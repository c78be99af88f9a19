// The variant of the chip decides the platform's figures, how many blocks may
// wait for each other, and the timeline.
//
// RUN: %asc_cxx %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,B1
// RUN: env ASC_CHIP=ascend910b4 %t | FileCheck %s --check-prefixes=CHECK,B4
// RUN: env ASC_CHIP=Ascend910_9362 %t | FileCheck %s --check-prefix=A3
// RUN: env ASC_CHIP=Ascend310P3 %t 2>&1 | FileCheck %s --check-prefix=UNKNOWN
//
// RUN: %asc_checked --npu-soc=Ascend910B4 %s -o %t
// RUN: %t | FileCheck %s --check-prefixes=CHECK,B4
// RUN: env ASC_CHIP=Ascend910B %t | FileCheck %s --check-prefixes=CHECK,B1
// RUN: env ASC_TRACE=%t.json %t 2>&1 | FileCheck %s --check-prefix=TRACE
//
// RUN: not %asc_cxx -fplugin-arg-asc-chip=B4 -c %s 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: '-fplugin-arg-asc-chip=B4' names an unknown chip; use one of Ascend910B1,

#include <acl/acl.h>
#include <asc_builtins.h>
#include <tiling/platform/platform_ascendc.h>

#include <cinttypes>
#include <cstdio>

[[asc::kernel]] static void meet() { asc::sync_all(); }

[[asc::kernel]] static void store(int32_t *out) {
  out[16 * asc::get_block_idx()] = 1;
}

static void run() {
  const asc::host::PlatformAscendC own = asc::host::get_ascendc_platform();
  std::printf("%" PRId64 " + %" PRId64 " cores\n", own.get_core_num_aic(),
              own.get_core_num_aiv());
  // B1: 24 + 48 cores
  // B4: 20 + 40 cores
  // A3: 20 + 40 cores
  // UNKNOWN: ASC_CHIP is 'Ascend310P3', but must be one of Ascend910B1, {{.*}}_9363

  using platform_ascendc::CoreMemType;
  const auto *vendors = platform_ascendc::PlatformAscendCManager::GetInstance();
  uint64_t l2 = 0, global = 0;
  vendors->GetCoreMemSize(CoreMemType::L2, l2);
  vendors->GetCoreMemSize(CoreMemType::HBM, global);
  int64_t cubes = 0;
  aclrtGetDeviceInfo(0, ACL_DEV_ATTR_CUBE_CORE_NUM, &cubes);
  std::printf("%s: %" PRId64 " + %u, %" PRIu64 " MiB, %" PRIu64 " GiB\n",
              aclrtGetSocName(), cubes, vendors->GetCoreNumAiv(), l2 >> 20,
              global >> 30);
  // B1: Ascend910B1: 24 + 48, 192 MiB, 64 GiB
  // B4: Ascend910B4: 20 + 40, 96 MiB, 32 GiB
  // A3: Ascend910_9362: 20 + 40, 168 MiB, 64 GiB

  std::printf("named: %" PRId64 "\n",
              asc::host::PlatformAscendCManager::get_instance("Ascend910B3")
                  .get_core_num());
  // CHECK: named: 40

  for (const int blocks : {40, 41, 49}) {
    const auto error = asc::try_launch(meet, blocks);
    std::printf("%d: %s\n", blocks, error ? error->what() : "ok");
  }
  // CHECK: 40: ok
  // B1: 41: ok
  // B1: 49: {{.*}}the chip has 48 vector cores
  // B4: 41: {{.*}}the chip has 40 vector cores

  asc::DeviceBuffer<int32_t> out(1600);
  asc::launch(store, 100, out.data());
  // TRACE: kernel 'store': {{.*}} for 100 blocks on 40 cores
}

int main() {
  try {
    run();
  } catch (const asc::Error &error) {
    std::puts(error.what());
  }
}
