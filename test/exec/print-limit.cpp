// A launch that would print without end faults, however many blocks share in it.
// RUN: %asc_cxx %s -o %t && %t 2>&1 > /dev/null | FileCheck %s

#include <asc_builtins.h>

#include <cstdio>

[[asc::kernel]] void chatter(const char *text, int64_t lines) {
  for (int64_t line = 0; line < lines; ++line)
    // CHECK-COUNT-2: print-limit.cpp:[[@LINE+1]]:5: bad argument: a launch may print at most 268435456 bytes
    asc::printf("%s\n", text);
}

static void report(int64_t blocks, int64_t lines) {
  const std::string text(10000, 'x');
  const auto error = asc::try_launch(chatter, blocks, text.c_str(), lines);
  std::fprintf(stderr, "%s\n", error ? error->what() : "fine");
}

int main() {
  report(1, INT64_MAX);
  report(65535, 1);
  // CHECK-NEXT: fine
  report(2, 1);
}
