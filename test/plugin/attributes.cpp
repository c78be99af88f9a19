// Where the attributes cannot stand.
//
// RUN: %asc_verify -std=c++23 %s

#include <asc_builtins.h>

// expected-error@+1 {{'asc::kernel' applies only to functions}}
[[asc::kernel]] int variable;
// expected-error@+1 {{a kernel cannot be a lambda}}
auto lambda = [] [[asc::kernel]] (int *) {};

// expected-note@+1 {{previous definition is here}}
void late() {}
// expected-warning@+1 {{attribute declaration must precede definition}}
[[asc::kernel]] void late();
