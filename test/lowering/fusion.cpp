// What fuses, what does not, and the remarks that say so.
//
// RUN: %asc_verify -Rpass=asc -Rpass-missed=asc %s
// RUN: %asc_cxx -fsyntax-only %s 2>&1 | count 0
// RUN: %asc_cxx -fsyntax-only -Rpass=asc -fplugin-arg-asc-no-fuse %s 2>&1 | count 0

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void queues(float *data, int64_t tiles, uint32_t tile) {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> in;
  TQue<TPosition::VECOUT, 2> out;
  pipe.init_buffer(in, 2, tile * sizeof(float));
  pipe.init_buffer(out, 2, tile * sizeof(float));
  for (int64_t i = 0; i < tiles; ++i) {
    const GlobalTensor global(data + (i * tile));
    LocalTensor<float> x = in.alloc_tensor<float>();
    data_copy(x, global, tile);
    in.enque(x);
    x = in.deque<float>();
    LocalTensor<float> y = out.alloc_tensor<float>();
    exp(y, x, tile);
    out.enque(y);
    in.free_tensor(x);
    y = out.deque<float>();
    // expected-remark@+1 {{fused into one loop: 'data_copy', 'exp', 'data_copy'}}
    data_copy(global, y, tile);
    out.free_tensor(y);
  }
}

[[asc::kernel]] void repeats(float *data) {
  const LocalTensorAuto<float> x(128);
  duplicate(x, 2, 64, 2, 1, 8);
  set_mask_count();
  set_vector_mask<float>(128, MaskMode::COUNTER);
  sqrt(x, x, 0, 1, {}, false);
  // expected-remark@+1 {{fused into one loop: 'duplicate', 'sqrt', 'data_copy'}}
  data_copy(GlobalTensor(data), x, 128);
}

[[asc::kernel]] void scalarRead(float *data) {
  const LocalTensorAuto<float> x(64), y(64);
  data_copy(x, GlobalTensor(data), 64);
  // expected-remark@+2 {{fused into one loop: 'data_copy', 'abs'}}
  // expected-remark@+1 {{the result of 'abs' is stored in UB, since that may be read later}}
  abs(y, x, 64);
  // expected-note@+1 {{by this 'get_value'}}
  const float first = y.get_value(0);
  // expected-remark@+1 {{'muls' is not fused with the ops before it: 'get_value' comes in between}}
  muls(x, y, first, 64);
  // expected-remark@+1 {{fused into one loop: 'muls', 'data_copy'}}
  data_copy(GlobalTensor(data), x, 64);
}

[[asc::kernel]] void obstacles(int64_t count) {
  const LocalTensorAuto<float> x(128), y(128);
  // expected-remark@+1 {{'duplicate' runs by itself}}
  duplicate(x, 1, 64);
  // expected-remark@+2 {{'abs' is not fused with the ops before it: it overlaps a tensor, but not element for element}}
  // expected-remark@+1 {{'abs' runs by itself}}
  abs(y, x[8], 64);
  // expected-remark@+2 {{'ln' is not fused with the ops before it: its count is not known to be the same}}
  // expected-remark@+1 {{'ln' runs by itself}}
  ln(y, y, count);
}

[[asc::kernel]] void reduction(const float *x, float *z, int64_t count) {
  const LocalTensorAuto<float> row(256), squares(256), sum(8);
  // expected-remark@+1 {{is stored in UB, since its length may not fill the last block}}
  data_copy(row, GlobalTensor(x), count);
  mul(squares, row, row, count);
  // expected-remark@+1 {{fused into one loop: 'data_copy', 'mul', 'reduce_sum'}}
  reduce_sum(sum, squares, squares, count);
  z[0] = sum.get_value(0);
}

[[asc::kernel]] void laneByLane(float *z, int64_t count) {
  const LocalTensorAuto<float> terms(256), lanes(64);
  duplicate(terms, 1, count);
  set_mask_count();
  set_vector_mask<float>(count, MaskMode::COUNTER);
  // expected-remark@+1 {{fused into one loop: 'duplicate', 'add'}}
  add(lanes, terms, lanes, 0, 1, {1, 1, 1, 0, 8, 0}, false);
  // expected-remark@+1 {{'data_copy' is not fused with the ops before it: it follows a reduction}}
  data_copy(GlobalTensor(z), lanes, 64);
}

// Nothing bounds the index, so the read may find any buffer's bytes.
[[asc::kernel]] void anyIndex(float *data, const int32_t *index) {
  const LocalTensorAuto<float> x(64), y(64);
  // expected-remark@+1 {{is stored in UB, since an access may run from one buffer into the next}}
  data_copy(x, GlobalTensor(data), 64);
  // expected-remark@+2 {{fused into one loop: 'data_copy', 'abs'}}
  // expected-remark@+1 {{is stored in UB, since that may be read later}}
  abs(y, x, 64);
  // expected-note@+1 {{by this 'get_value'}}
  data[0] = y.get_value(y.get_value(0) > 0 ? *index : 0);
}

// The first copy may have brought a flag that announces the second's data.
[[asc::kernel]] void readsInOrder(float *flags, float *data) {
  const LocalTensorAuto<float> x(64), y(64);
  data_copy(x, GlobalTensor(flags), 64);
  pipe_barrier(PipeID::PIPE_MTE2);
  // expected-remark@+1 {{'data_copy' is not fused with the ops before it: a read of global memory waits for an earlier one}}
  data_copy(y, GlobalTensor(data), 64);
  mul(y, x, y, 64);
  // expected-remark@+1 {{fused into one loop: 'data_copy', 'mul', 'data_copy'}}
  data_copy(GlobalTensor(data), y, 64);
}

// The sender may refill `inbox` as soon as it sees the first result.
[[asc::kernel]] void relay(volatile int32_t *ready, float *inbox, float *out) {
  while (*ready == 0) {
  }
  const LocalTensorAuto<float> x(256);
  data_copy(x, GlobalTensor(inbox), 256);
  // expected-remark@+2 {{fused into one loop: 'data_copy', 'abs'}}
  // expected-remark@+1 {{is stored in UB, since that may be read later}}
  abs(x, x, 256);
  // expected-note@+2 {{by this 'data_copy'}}
  // expected-remark@+1 {{'data_copy' is not fused with the ops before it: another core may be watching}}
  data_copy(GlobalTensor(out), x, 256);
}

[[asc::kernel]] void oneBlock(float *data) {
  const LocalTensorAuto<float> x(128), factors(8);
  factors.set_value(0, 2);
  data_copy(x, GlobalTensor(data), 128);
  mul(x, x, factors, 64, 2, {1, 1, 0, 8, 8, 0});
  // expected-remark@+1 {{fused into one loop: 'data_copy', 'mul', 'data_copy'}}
  data_copy(GlobalTensor(data), x, 128);
}
