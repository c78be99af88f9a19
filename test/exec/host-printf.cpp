// Without the plugin too, `using namespace asc` leaves printf to host code.
//
// RUN: %gxx -std=c++17 -Wall -Wextra -Wpedantic -Werror -I%asc_prefix/include %s -o %t.gcc && %t.gcc | FileCheck %s --match-full-lines
// RUN: %clangxx -O2 -Wall -Wextra -Wpedantic -Werror %s -o %t.clang
// RUN: %t.clang | FileCheck %s --match-full-lines

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

int main() {
  struct {
    unsigned bits : 3;
  } field = {5};
  char buffer[] = "text";
  // CHECK: plain
  printf("plain\n");
  // CHECK-NEXT: 5 text 0.25 1e+100 (nil)
  printf("%u %s %.2f %Lg %p\n", field.bits, buffer, 0.25f, 1e100L, nullptr);
}
