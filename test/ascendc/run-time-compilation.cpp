// A program that GCC builds compiles its kernels as it runs.
//
// UNSUPPORTED: emulated
// RUN: %gxx -Wall -Wextra -Wno-comment -Werror %s -o %t \
// RUN:   -I%asc_prefix/lib/ascendc/include \
// RUN:   -L%asc_prefix/lib/ascendc/lib64 -lascendcl -lacl_rtc \
// RUN:   -Wl,-rpath,%asc_prefix/lib/ascendc/lib64
// RUN: env ASC_RTC_FLAGS="-DOFFSET=100 -Wall" %t | FileCheck %s

#include "acl/acl.h"
#include "acl/acl_rt_compile.h"

#include <cstdio>
#include <vector>

#define SHOW(call) std::printf(#call " = %d\n", static_cast<int>(call))

const char *const kSource = R"(
#include "sub/factor.h"
namespace ops {
template <typename T>
__global__ __vector__ void scale(__gm__ T *out, T value) {
  *out = value * kFactor + OFFSET;
}
}
extern "C" __global__ __vector__ void clear(__gm__ int *out) { *out = 0; }
)";

static void testErrors() {
  aclrtcProg prog;
  aclrtcCreateProg(&prog, "\nint x = y;", "bad.asc", 0, nullptr, nullptr);
  SHOW(aclrtcCompileProg(prog, 0, nullptr)); // CHECK: = 176003
  size_t size = 0;
  SHOW(aclrtcGetBinDataSize(prog, &size)); // CHECK: = 176000
  aclrtcGetCompileLogSize(prog, &size);
  std::vector<char> log(size);
  aclrtcGetCompileLog(prog, log.data());
  std::puts(log.data()); // CHECK: bad.asc:2:9: error: use of undeclared

  aclrtBinHandle binary;
  SHOW(aclrtBinaryLoadFromData(log.data(), size, nullptr, &binary));
  // CHECK: = 100000
  const char *text = "", *name = "../outside.h";
  SHOW(aclrtcCreateProg(&prog, "", "", 1, &text, &name)); // CHECK: = 176001
  SHOW(aclrtcGetLoweredName(prog, "f", &name));           // CHECK: = 176006
  SHOW(aclrtcDestroyProg(&prog));                         // CHECK: = 0
  SHOW(aclrtcCompileProg(prog, 0, nullptr));              // CHECK: = 176000
}

int main() {
  aclrtSetDevice(0);
  testErrors();

  const char *header = "constexpr int kFactor = FACTOR;",
             *name = "sub/factor.h";
  const char *options[] = {"--npu-arch=dav-2201", "-DFACTOR=3"};
  aclrtcProg prog;
  aclrtcCreateProg(&prog, kSource, "scale", 1, &header, &name);
  aclrtcAddNameExpr(prog, "ops::scale<int>");
  SHOW(aclrtcCompileProg(prog, 2, options)); // CHECK: = 0
  size_t size = 0;
  aclrtcGetBinDataSize(prog, &size);
  std::vector<char> data(size);
  aclrtcGetBinData(prog, data.data());
  SHOW(aclrtcAddNameExpr(prog, "clear"));           // CHECK: = 176005
  SHOW(aclrtcGetLoweredName(prog, "clear", &name)); // CHECK: = 176007
  aclrtcGetLoweredName(prog, "ops::scale<int>", &name);

  aclrtBinHandle binary;
  aclrtFuncHandle function;
  SHOW(aclrtBinaryLoadFromData(data.data(), size, nullptr, &binary));
  // CHECK: = 0
  int *out, value = 7;
  aclrtMalloc((void **)&out, 4, ACL_MEM_MALLOC_HUGE_FIRST);
  void *args[] = {&out, &value};
  for (const char *kernel : {name, "clear"}) {
    aclrtBinaryGetFunction(binary, kernel, &function);
    aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, args);
    aclrtSynchronizeDevice();
    aclrtMemcpy(&value, 4, out, 4, ACL_MEMCPY_DEVICE_TO_HOST);
    SHOW(value);
  }
  // CHECK: value = 121
  // CHECK: value = 0
  SHOW(aclrtBinaryGetFunction(binary, "malloc", &function)); // CHECK: = 107000
  aclrtBinaryUnLoad(binary);
  SHOW(aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, args));
  // CHECK: = 107000
}
