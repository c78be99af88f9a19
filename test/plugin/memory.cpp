// More local memory than the core has, with the bytes of each buffer.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

using namespace asc;

// expected-error@+1 {{kernel 'automatic' needs 262144 bytes of UB; the core has 196608}}
[[asc::kernel]] void automatic() {
  // expected-note@+1 {{'a' takes 131072 bytes}}
  LocalTensorAuto<float> a(32768);
  // expected-note@+1 {{'b' takes 131072 bytes}}
  LocalTensorAuto<float> b(32768);
  asc::add(a, a, b, 8);
}

// expected-error@+1 {{kernel 'queues' needs 196640 bytes of UB; the core has 196608}}
[[asc::kernel]] void queues() {
  // expected-note@+1 {{'small' takes 32 bytes}}
  LocalTensorAuto<float> small(8);
  TPipe pipe;
  TQue<TPosition::VECIN, 2> in;
  TBuf<> scratch;
  // expected-note@+1 {{'in' takes 131072 bytes (2 buffers of 65536)}}
  pipe.init_buffer(in, 2, 65536);
  // expected-note@+1 {{'scratch' takes 65536 bytes}}
  pipe.init_buffer(scratch, 65536);
}

// expected-error@+1 {{kernel 'selects' needs 192000 bytes of UB; the core has 188416}}
[[asc::kernel]] void selects() {
  // expected-note@+1 {{'all' takes 192000 bytes}}
  LocalTensorAuto<float> all(48000);
  // expected-note@+1 {{this 'select' takes the other 8192 bytes as scratch}}
  select(all, all.reinterpret_as<uint8_t>(), all, 0,
         SelMode::VSEL_TENSOR_SCALAR_MODE, 64);
}

// expected-error@+1 {{kernel 'dequantises' needs 192000 bytes of UB; the core has 188416}}
[[asc::kernel]] void dequantises() {
  // expected-note@+1 {{'all' takes 192000 bytes}}
  LocalTensorAuto<int32_t> all(48000);
  // expected-note@+1 {{this 'add_deq_relu' takes the other 8192 bytes as scratch}}
  add_deq_relu(all.reinterpret_as<half>(), all[64], all[128], 64);
}

[[asc::kernel]] void fits() {
  {
    LocalTensorAuto<float> a(49152);
  }
  LocalTensorAuto<float> b(49152);
}
