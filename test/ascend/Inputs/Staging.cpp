//===- Staging.cpp - Lets tests pass host memory to a card ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Wraps `asc_rt_launch`. Each word of an argument that points into host memory
// is moved to a copy of that whole mapping on the device.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cstring>
#include <fstream>
#include <malloc.h>
#include <map>
#include <sstream>
#include <vector>

namespace {

constexpr size_t kPageBytes = 4096;
struct alignas(kPageBytes) Page {
  char bytes[kPageBytes];
};

/// A mapping of the host's, and its copy on the device.
struct Staged {
  std::vector<Page> before;
  asc::DeviceBuffer<Page> copy;
};

} // namespace

/// The ends of the mappings that can be the host's data, by their starts.
static std::map<char *, char *> getMappings() {
  std::map<char *, char *> mappings;
  std::ifstream file("/proc/self/maps");
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    void *start = nullptr, *end = nullptr;
    char dash = 0;
    std::string access;
    fields >> start >> dash >> end >> access;
    if (access.front() == 'r' && access.back() == 'p')
      mappings[static_cast<char *>(start)] = static_cast<char *>(end);
  }
  return mappings;
}

/// Moves `word` into the device's copy, if it points into a mapping.
static void translate(char *&word, const std::map<char *, char *> &mappings,
                      std::map<char *, Staged> &staged) {
  const auto next = mappings.upper_bound(word);
  if (next == mappings.begin() || word >= std::prev(next)->second)
    return;
  const auto [start, end] = *std::prev(next);
  Staged &entry = staged[start];
  if (entry.before.empty()) {
    entry.before.resize((end - start) / kPageBytes);
    std::memmove(entry.before.data(), start, end - start);
    entry.copy = {entry.before.data(), entry.before.size()};
  }
  word = entry.copy.data()->bytes + (word - start);
}

using namespace asc_abi;

extern "C" Failure *realLaunch(Stub, int64_t, const Argument *,
                               size_t) asm("__real_asc_rt_launch");
extern "C" Failure *stagedLaunch(Stub, int64_t, const Argument *,
                                 size_t) asm("__wrap_asc_rt_launch");

Failure *stagedLaunch(Stub stub, int64_t blocks, const Argument *arguments,
                      size_t count) {
  // The heap must not shrink under us.
  mallopt(M_TRIM_THRESHOLD, -1);
  const auto mappings = getMappings();
  std::map<char *, Staged> staged;
  std::vector<std::vector<char *>> words(count);
  std::vector<Argument> translated(count);
  for (size_t i = 0; i < count; ++i) {
    words[i].resize((arguments[i].size / sizeof(char *)) + 1);
    translated[i] = {std::memcpy(static_cast<void *>(words[i].data()),
                                 arguments[i].data, arguments[i].size),
                     arguments[i].size};
    for (char *&word : words[i])
      translate(word, mappings, staged);
  }
  Failure *failure = realLaunch(stub, blocks, translated.data(), count);

  // Only what the kernel has changed: the rest may be our own stack and heap.
  for (const auto &[start, entry] : staged) {
    std::vector<Page> pages(entry.before.size());
    entry.copy.copy_to(pages.data());
    const char *before = entry.before.data()->bytes,
               *after = pages.data()->bytes;
    for (size_t i = 0; i < pages.size() * kPageBytes; ++i)
      if (before[i] != after[i])
        start[i] = after[i];
  }
  return failure;
}
