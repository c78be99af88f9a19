// What doubles at each of 40 levels is refused before it is built.
// RUN: %asc_verify %s -DCALLS
// RUN: %asc_verify %s -DOPS
// RUN: %asc_verify %s -DPOINTERS
// RUN: %asc_verify %s -DSTRUCTS

#include <asc_builtins.h>

template <int Level>
int mix(int x) {
  if constexpr (Level == 0)
    return x * x + 1;
  else
    return mix<Level - 1>(x) ^ mix<Level - 1>(x + Level);
}

template <int Level>
void repeat(const asc::LocalTensor<float> &tensor) {
  if constexpr (Level == 0)
    asc::exp(tensor, tensor, 64);
  else
    repeat<Level - 1>(tensor), repeat<Level - 1>(tensor);
}

/// Each level comes to light only when the one above it is inlined.
inline int twice(int (*function)(int), int x) {
  return function(x) ^ function(x + 1);
}
template <int Level>
int point(int x) {
  if constexpr (Level == 0)
    return x * x + 1;
  else
    return twice(point<Level - 1>, x);
}

template <int Level>
struct Pair {
  Pair<Level - 1> first, second;
};
template <>
struct Pair<0> {
  char byte;
};

#ifdef STRUCTS
// expected-error@+1 {{the arguments take 1099511627776 bytes; a kernel may have 32768}}
[[asc::kernel]] void wide(Pair<40>) {}
#else
// expected-error@+1 {{kernel 'huge' has more than 400000 instructions once its calls are inlined}}
[[asc::kernel]] void huge(int *out) {
#if defined(CALLS)
  *out = mix<40>(*out);
#elif defined(OPS)
  repeat<40>(asc::LocalTensorAuto<float>(64));
#else
  *out = point<40>(*out);
#endif
}
#endif
