//===- Device.cpp - The one device and its contexts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acl/Handles.h"
#include "Acl/Stream.h"
#include "asc/abi/memories.h"
#include "asc/host/acl_abi.h"

#include <atomic>

using namespace asc_runtime::acl;

namespace {
/// Holds nothing, since all contexts share the device.
struct Context {
  static constexpr const char *kName = "context";
};
} // namespace

static std::atomic<bool> isInitialized = false;
static thread_local aclrtContext currentContext = nullptr;

static void checkDevice(int64_t device) {
  if (device != 0)
    refuse(ACL_ERROR_RT_INVALID_DEVICEID, "there is no device ", device,
           "; the only one is 0");
}

aclError aclInit(const char *) {
  return run([] {
    if (isInitialized.exchange(true))
      refuse(ACL_ERROR_REPEAT_INITIALIZE, "acl is already initialised");
  });
}

aclError aclFinalize() {
  isInitialized = false;
  return ACL_SUCCESS;
}

const char *aclrtGetSocName() { return "Ascend910B1"; }

aclError aclrtSetDevice(int32_t deviceId) {
  return run([&] {
    checkDevice(deviceId);
    static void *const defaultContext = Handles<Context>::add();
    currentContext = defaultContext;
  });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return run([&] {
    checkDevice(deviceId);
    currentContext = nullptr;
  });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return aclrtResetDevice(deviceId);
}

aclError aclrtGetDevice(int32_t *deviceId) {
  return run([&] { *require(deviceId, "deviceId") = 0; });
}

aclError aclrtGetDeviceCount(uint32_t *count) {
  return run([&] { *require(count, "count") = 1; });
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr,
                            int64_t *value) {
  return run([&] {
    checkDevice(deviceId);
    require(value, "value");
    if (attr == ACL_DEV_ATTR_VECTOR_CORE_NUM)
      *value = asc_abi::kVectorCores;
    else if (attr == ACL_DEV_ATTR_AICORE_CORE_NUM ||
             attr == ACL_DEV_ATTR_CUBE_CORE_NUM)
      *value = asc_abi::kCubeCores;
    else
      refuse(ACL_ERROR_INVALID_PARAM, "unknown attribute ", attr);
  });
}

aclError aclrtGetRunMode(aclrtRunMode *runMode) {
  return run([&] { *require(runMode, "runMode") = ACL_HOST; });
}

aclError aclrtSynchronizeDevice() { return run(synchronizeDevice); }

aclError aclrtGetHardwareSyncAddr(void **addr) {
  static uint64_t unused;
  return run([&] { *require(addr, "addr") = &unused; });
}

aclError aclrtCreateContext(aclrtContext *context, int32_t deviceId) {
  return run([&] {
    checkDevice(deviceId);
    require(context, "context");
    currentContext = *context = Handles<Context>::add();
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return run([&] {
    Handles<Context>::remove(context);
    if (currentContext == context)
      currentContext = nullptr;
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return run([&] { currentContext = Handles<Context>::find(context).get(); });
}

aclError aclrtGetCurrentContext(aclrtContext *context) {
  return run([&] {
    if (!currentContext)
      refuse(ACL_ERROR_RT_CONTEXT_NULL, "this thread has set no device");
    *require(context, "context") = currentContext;
  });
}
