//===- Acl.cpp - Stands in for the vendor's runtime -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It runs what tools.py has built, with its own copy of our runtime, and ends a
// program that leaks. The environment steers it:
//
// STAND_IN_TRACE          print each call
// STAND_IN_FAIL           FUNCTION:CODE
// STAND_IN_DEVICES        their number
// STAND_IN_CHIP           its name
// STAND_IN_SHARES_MEMORY  call all memory the device's
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace {

using Entry = void(uint32_t, const char *, size_t, std::string &);

struct Options {
  const uint32_t *first;
  size_t count;
};

/// What the caller has to give back.
struct Resources {
  ~Resources() {
    if (live.empty() && !isInitialized && !isSet)
      return;
    std::fputs("stand-in: the program has leaked\n", stderr);
    std::_Exit(3);
  }

  void add(void *handle, size_t bytes = 0) {
    const std::scoped_lock lock(mutex);
    live[static_cast<char *>(handle)] = bytes;
  }

  size_t remove(void *handle) {
    const std::scoped_lock lock(mutex);
    const auto found = live.extract(static_cast<char *>(handle));
    if (!found)
      std::abort();
    return found.mapped();
  }

  bool isOnDevice(const void *pointer) {
    const std::scoped_lock lock(mutex);
    const auto *address = static_cast<const char *>(pointer);
    auto found = live.upper_bound(address);
    return found != live.begin() &&
           size_t(address - (--found)->first) < found->second;
  }

  std::mutex mutex;
  std::map<const char *, size_t> live;
  bool isInitialized = false, isSet = false;
};

} // namespace

constexpr int kBadParameter = 107000, kNoContext = 107002, kException = 507035;

static Resources resources;
static thread_local bool hasDevice = false;
static thread_local char message[4096];

static std::string getVariable(const char *name, const char *otherwise = "") {
  const char *value = std::getenv(name);
  return value ? value : otherwise;
}

/// Logs a call. Returns its code if it is to fail.
template <class... Details>
static int begin(const std::string &call, const Details &...details) {
  if (std::getenv("STAND_IN_TRACE")) {
    std::ostringstream line;
    line << call;
    ((line << ' ' << details), ...);
    std::puts(line.str().c_str());
  }
  const std::string failure = getVariable("STAND_IN_FAIL");
  if (failure.rfind(call + ":", 0) == 0) {
    std::strcpy(message, "it was told to fail");
    return std::stoi(failure.substr(call.size() + 1));
  }
  const bool needsDevice = call.rfind("aclrt", 0) == 0 &&
                           call != "aclrtGetDeviceCount" &&
                           call != "aclrtSetDevice";
  return needsDevice && !hasDevice ? kNoContext : 0;
}

#define BEGIN(...)                                                             \
  if (const int code = begin(__VA_ARGS__))                                     \
  return code

/// A call that gives something back does so even if it fails.
template <class Action>
static int finish(const char *call, const Action &action) {
  const int code = begin(call);
  action();
  return code;
}

extern "C" {

const char *aclGetRecentErrMsg() { return message; }

const char *aclrtGetSocName() {
  const char *chip = std::getenv("STAND_IN_CHIP");
  return begin(__func__) != 0 ? nullptr : chip ? chip : "Ascend910B1";
}

int aclInit(const char *) {
  BEGIN(__func__);
  // The program's runtime has read this by now, and our own copy has not.
  setenv("ASC_DEVICE", "cpu", 1);
  resources.isInitialized = true;
  return 0;
}

int aclFinalize() {
  return finish(__func__, [] { resources.isInitialized = false; });
}

int aclrtGetDeviceCount(uint32_t *count) {
  BEGIN(__func__);
  *count = std::stoi(getVariable("STAND_IN_DEVICES", "1"));
  return 0;
}

int aclrtSetDevice(int32_t device) {
  BEGIN(__func__, device);
  hasDevice = resources.isSet = true;
  return 0;
}

int aclrtResetDevice(int32_t) {
  return finish(__func__, [] { resources.isSet = false; });
}

int aclrtGetDeviceInfo(uint32_t, int32_t attribute, int64_t *value) {
  BEGIN(__func__, attribute);
  *value = attribute == 201 ? 48 : 24;
  return 0;
}

int aclrtCreateStream(std::string **stream) {
  BEGIN(__func__);
  resources.add(*stream = new std::string);
  return 0;
}

int aclrtSynchronizeStream(std::string *stream) {
  BEGIN(__func__);
  if (stream->empty())
    return 0;
  std::snprintf(message, sizeof(message), "%s", stream->c_str());
  stream->clear();
  return kException;
}

int aclrtDestroyStream(std::string *stream) {
  return finish(__func__, [&] {
    resources.remove(stream);
    delete stream;
  });
}

int aclrtMalloc(void **memory, size_t bytes, int32_t policy) {
  BEGIN(__func__, bytes, policy);
  if (posix_memalign(memory, 64, bytes) != 0)
    return 207001;
  resources.add(std::memset(*memory, 0xa5, bytes), bytes);
  return 0;
}

int aclrtFree(void *memory) {
  return finish(__func__, [&] {
    resources.remove(memory);
    std::free(memory);
  });
}

int aclrtPointerGetAttributes(const void *pointer, uint32_t *attributes) {
  attributes[1] = resources.isOnDevice(pointer) ? 1 : 2;
  // Most tests pass host memory, and the kernels here can reach it.
  if (std::getenv("STAND_IN_SHARES_MEMORY"))
    attributes[1] = 1;
  return 0;
}

int aclrtMemcpy(void *to, size_t room, const void *from, size_t bytes,
                int32_t kind) {
  BEGIN(__func__, bytes, kind);
  const int32_t actual =
      (resources.isOnDevice(to) ? 1 : 0) | (resources.isOnDevice(from) ? 2 : 0);
  if (bytes > room ||
      (kind != actual && !std::getenv("STAND_IN_SHARES_MEMORY")))
    return kBadParameter;
  std::memmove(to, from, bytes);
  return 0;
}

int aclrtBinaryLoadFromData(const void *data, size_t bytes,
                            const Options *options, void **binary) {
  BEGIN(__func__, options->count, options->first[0], std::hex,
        options->first[1]);
  // The file stays open, so that no other binary gets its name.
  const int file = memfd_create("kernels", 0);
  if (write(file, data, bytes) < 0)
    return kBadParameter;
  *binary = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(),
                   RTLD_NOW | RTLD_DEEPBIND);
  if (!*binary) {
    std::snprintf(message, sizeof(message), "%s", dlerror());
    return kBadParameter;
  }
  resources.add(*binary);
  return 0;
}

int aclrtBinaryGetFunction(void *binary, const char *name, void **function) {
  BEGIN(__func__, name);
  *function = dlsym(binary, (std::string("stand_in_") + name).c_str());
  return *function ? 0 : kBadParameter;
}

int aclrtBinaryUnLoad(void *binary) {
  return finish(__func__, [&] { resources.remove(binary); });
}

int aclrtGetHardwareSyncAddr(void **address) {
  BEGIN(__func__);
  *address = &resources;
  return 0;
}

int aclrtLaunchKernelWithHostArgs(Entry *function, uint32_t blocks,
                                  std::string *stream, void *,
                                  const char *arguments, size_t bytes, void *,
                                  size_t) {
  BEGIN(__func__, blocks, bytes);
  function(blocks, arguments, bytes, *stream);
  return 0;
}

} // extern "C"
