// Stands for another version of Clang, which must get a clear message when it
// loads the plugin.
//
// RUN: %clangxx -rdynamic %s -o %t
// RUN: not %t %asc_prefix/lib/libasc_plugin.so 2>&1 | FileCheck %s
// CHECK: error: the asc plugin needs Clang 22, but this is clang version 19.1.7; use asc-clang++

#include <dlfcn.h>
#include <string>

namespace clang {
std::string getClangFullVersion() { return "clang version 19.1.7"; }
} // namespace clang

int main(int, char **argv) {
  dlopen(argv[1], RTLD_LAZY | RTLD_GLOBAL);
  return 0;
}
