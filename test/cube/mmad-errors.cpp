// Wrong types and memories end the compilation before constants are looked at.

// RUN: %asc_verify -DOPERANDS %s
// RUN: %asc_verify %s

#include <asc_builtins.h>

using namespace asc;

template <class T>
LocalTensor<T> at(TPosition position) {
  return {position, 0, 256};
}
#define A(T) at<T>(TPosition::A2)
#define B(T) at<T>(TPosition::B2)
#define C(T) at<T>(TPosition::CO1)
#define L1(T) at<T>(TPosition::A1)

#ifdef OPERANDS
[[asc::kernel]] void types() {
  // expected-error@+1 {{for 'dst', 'fm', 'filter', not half}}
  mmad(C(half), A(half), B(half), {16, 16, 16});
}

[[asc::kernel]] void memories() {
  // expected-error@+1 {{'mmad' takes L0A for 'fm', not L1}}
  mmad(C(float), L1(half), B(half), {16, 16, 16});
}

[[asc::kernel]] void floatsToL1() {
  // expected-error@+1 {{'fixpipe' writes only elements of 8 or 16 bits to L1}}
  fixpipe(L1(float), C(float), {16, 16, 16, 32});
}
#else
[[asc::kernel]] void size() {
  // expected-error@+1 {{'k'}}
  mmad(C(float), A(half), B(half), {16, 16, 4096});
}

[[asc::kernel]] void flag() {
  // expected-error@+1 {{'unit_flag' must be 0, 2 or 3}}
  mmad(C(float), A(half), B(half), {16, 16, 16, 1, false, true});
}

[[asc::kernel]] void mode(half *out) {
  // expected-error@+1 {{from float to half, 'quant_pre' must be F322F16}}
  fixpipe(GlobalTensor(out), C(float), {16, 16, 16, 16});
}

[[asc::kernel]] void noTable(half *out) {
  // expected-error@+1 {{this 'quant_pre' needs a 'cbuf_workspace'}}
  fixpipe(GlobalTensor(out), C(int32_t), {16, 16, 16, 16, QuantModes::VDEQF16});
}

[[asc::kernel]] void columnMajor(float *out) {
  // expected-error@+1 {{the 910B has no CO2Layout::COLUMN_MAJOR}}
  fixpipe(GlobalTensor(out), C(float), {16, 16, 16, 16},
          {CO2Layout::COLUMN_MAJOR});
}

[[asc::kernel]] void partOfStrip(float *out) {
  // expected-error@+1 {{for NZ, 'n_size' must be a multiple of 16}}
  fixpipe(GlobalTensor(out), C(float), {15, 16, 16, 32}, {CO2Layout::NZ});
}
#endif
