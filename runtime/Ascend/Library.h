//===- Library.h - The vendor's runtime, loaded on demand -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ASCEND_LIBRARY_H
#define ASC_RUNTIME_ASCEND_LIBRARY_H

#include <cstddef>
#include <cstdint>

namespace asc_runtime::ascend {

using Handle = void *;

struct LoadOption {
  uint32_t type;
  uint32_t value[4];
};

struct LoadOptions {
  const LoadOption *options;
  size_t count;
};

struct PointerAttributes {
  uint32_t device, location;
  uint32_t rest[5];
};

class Library {
public:
  /// A function that returns a code.
  template <class... Parameters>
  struct Call {
    /// Fails with the vendor's code and message.
    void operator()(Parameters... arguments) const {
      library.check(unchecked(arguments...), name);
    }

    const Library &library;
    const char *name;
    int (*unchecked)(Parameters...) =
        reinterpret_cast<int (*)(Parameters...)>(library.require(name));
  };

  /// Fails if there is no library, or if it lacks a function.
  Library();
  Library(const Library &) = delete;
  Library &operator=(const Library &) = delete;

  /// Fails unless `code` is 0.
  void check(int code, const char *call) const;
  const char *getSocName() const;
  /// False also if this release cannot tell.
  bool isDeviceMemory(const void *pointer) const;

private:
  void *require(const char *name) const;

  /// Never closed, as the library has threads of its own.
  Handle handle;

public:
  Call<const char *> init = {*this, "aclInit"};
  Call<> finalize = {*this, "aclFinalize"};
  Call<uint32_t *> getDeviceCount = {*this, "aclrtGetDeviceCount"};
  Call<int32_t> setDevice = {*this, "aclrtSetDevice"};
  Call<int32_t> resetDevice = {*this, "aclrtResetDevice"};
  Call<uint32_t, int32_t, int64_t *> getDeviceInfo = {*this,
                                                      "aclrtGetDeviceInfo"};
  Call<Handle *> createStream = {*this, "aclrtCreateStream"};
  Call<Handle> synchronizeStream = {*this, "aclrtSynchronizeStream"};
  Call<Handle> destroyStream = {*this, "aclrtDestroyStream"};
  Call<void **, size_t, int32_t> allocate = {*this, "aclrtMalloc"};
  Call<void *> release = {*this, "aclrtFree"};
  Call<void *, size_t, const void *, size_t, int32_t> copy = {*this,
                                                              "aclrtMemcpy"};
  Call<const void *, size_t, const LoadOptions *, Handle *> loadBinary = {
      *this, "aclrtBinaryLoadFromData"};
  Call<Handle, const char *, Handle *> getFunction = {*this,
                                                      "aclrtBinaryGetFunction"};
  Call<Handle> unloadBinary = {*this, "aclrtBinaryUnLoad"};
  Call<void **> getSyncAddress = {*this, "aclrtGetHardwareSyncAddr"};
  Call<Handle, uint32_t, Handle, void *, void *, size_t, void *, size_t>
      launch = {*this, "aclrtLaunchKernelWithHostArgs"};
};

} // namespace asc_runtime::ascend

#endif // ASC_RUNTIME_ASCEND_LIBRARY_H
