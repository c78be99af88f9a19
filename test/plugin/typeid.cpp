// Device code has no type information.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

#include <typeinfo>

// expected-error@+1 {{a kernel cannot use 'typeid'}}
[[asc::kernel]] void name(char *out) { *out = typeid(int).name()[0]; }
