//===- Library.cpp - The vendor's runtime, loaded on demand ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ascend/Library.h"

#include "Support/Failure.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace asc_runtime;
using namespace asc_runtime::ascend;

static Handle openLibrary() {
  const char *home = std::getenv("ASCEND_HOME_PATH");
  const bool hasHome = home && *home != '\0';
  std::string reasons = hasHome ? "" : "; ASCEND_HOME_PATH is not set";
  for (const char *name : {"libacl_rt.so", "libascendcl.so"}) {
    const std::string path = hasHome ? concat(home, "/lib64/", name) : name;
    if (Handle handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
      return handle;
    reasons += concat("; ", dlerror());
  }
  fail("the Ascend runtime cannot be loaded", reasons);
}

Library::Library() : handle(openLibrary()) {}

void *Library::require(const char *name) const {
  void *function = dlsym(handle, name);
  if (!function)
    fail("the Ascend runtime has no '", name, "'; it is too old");
  return function;
}

static const char *describe(int code) {
  switch (code) {
  case 100000:
  case 107000:
    return " (bad parameter)";
  case 107001:
    return " (bad device)";
  case 107002:
    return " (no context)";
  case 107017:
    return " (bad handle)";
  case 207000:
    return " (not supported)";
  case 207001:
    return " (out of device memory)";
  case 507014:
    return " (AI Core timeout)";
  case 507015:
    return " (AI Core exception)";
  case 507034:
    return " (vector core timeout)";
  case 507035:
    return " (vector core exception)";
  default:
    return "";
  }
}

using GetText = const char *(*)();

void Library::check(int code, const char *call) const {
  if (code == 0)
    return;
  const auto getMessage =
      reinterpret_cast<GetText>(dlsym(handle, "aclGetRecentErrMsg"));
  const char *message = getMessage ? getMessage() : nullptr;
  fail(call, " failed with code ", code, describe(code),
       message && *message != '\0' ? concat(": ", message) : "");
}

const char *Library::getSocName() const {
  const char *name = reinterpret_cast<GetText>(require("aclrtGetSocName"))();
  return name ? name : "";
}

bool Library::isDeviceMemory(const void *pointer) const {
  constexpr uint32_t kOnDevice = 1;
  const auto ask = reinterpret_cast<int (*)(const void *, PointerAttributes *)>(
      dlsym(handle, "aclrtPointerGetAttributes"));
  PointerAttributes attributes = {};
  return ask && ask(pointer, &attributes) == 0 &&
         attributes.location == kOnDevice;
}
