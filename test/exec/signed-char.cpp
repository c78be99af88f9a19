// Plain `char` is signed in a kernel, whatever it is on the host.
// RUN: %asc_cxx -fsigned-char %s -o %t && %t | FileCheck %s -DHOST=-56
// RUN: %asc_cxx -funsigned-char %s -o %t && %t | FileCheck %s -DHOST=200

#include <asc_builtins.h>

#include <cstdio>

enum class Scoped : char { High = '\xc8' };
enum Plain : char { High = '\xc8' };
struct Nibble {
  char value : 4;
};
constexpr char kHigh = '\xc8';

template <auto Label, class T>
static bool selects(T value) {
  switch (value) {
  case Label:
    return true;
  default:
    return false;
  }
}

static int widen(char c) { return static_cast<int>(static_cast<Scoped>(c)); }

[[asc::kernel]] void show(char c) {
  // CHECK: compared 1 1 1
  asc::printf("compared %d %d %d\n", c == '\xc8', c == kHigh, c < 0);
  // CHECK-NEXT: selected 1 1 1 1 0
  asc::printf("selected %d %d %d %d %d\n", selects<kHigh>(c),
              selects<-56>(int{c}), selects<High>(static_cast<Plain>(c)),
              selects<Scoped::High>(static_cast<Scoped>(c)),
              selects<uint8_t{200}>(int{c}));
  Nibble nibble = {};
  nibble.value = c;
  // CHECK-NEXT: widened -56 -56 -8 -56
  asc::printf("widened %d %d %d %d\n", widen(c), +static_cast<Plain>(c),
              +nibble.value, c);
}

int main() {
  asc::launch(show, 1, kHigh);
  // CHECK-NEXT: host [[HOST]] 1
  std::printf("host %d %d\n", widen(kHigh), selects<kHigh>(kHigh));
}
