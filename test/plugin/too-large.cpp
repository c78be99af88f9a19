// A call tree that doubles at each level is refused before it is built.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

template <int Level>
int mix(int x) {
  if constexpr (Level == 0)
    return x * x + 1;
  else
    return mix<Level - 1>(x) ^ mix<Level - 1>(x + Level);
}

// expected-error@+1 {{kernel 'huge' has more than 400000 instructions once its calls are inlined}}
[[asc::kernel]] void huge(int *out) { *out = mix<40>(*out); }
