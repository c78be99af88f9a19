//===- VersionCheck.cpp - Refuses to run in another Clang -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Another Clang loads the plugin without complaint, along with a second copy of
// Clang's libraries, and then never calls it.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/Version.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// Asks the program itself, since our own symbols are bound to our version.
static std::string getRunningVersion() {
  void *program = dlopen(nullptr, RTLD_LAZY);
  auto *getVersion = reinterpret_cast<std::string (*)()>(
      dlsym(program, "_ZN5clang19getClangFullVersionB5cxx11Ev"));
  return getVersion ? getVersion() : "another program";
}

__attribute__((constructor(101))) static void checkClangVersion() {
  const std::string running = getRunningVersion();
  if (running.find("version " CLANG_VERSION_MAJOR_STRING ".") !=
      std::string::npos)
    return;
  std::fprintf(stderr,
               "error: the asc plugin needs Clang " CLANG_VERSION_MAJOR_STRING
               ", but this is %s; use asc-clang++\n",
               running.c_str());
  std::_Exit(EXIT_FAILURE);
}
