// What constants show to be wrong with pools, tensors, softmax and rmsnorm.
//
// RUN: %asc_verify -Xclang -verify-ignore-unexpected=note -ferror-limit=0 %s
// RUN: %asc_verify -DPOSITIONS %s

#include <asc_builtins.h>

using namespace asc;

// These stop the compile before the other rules are checked.
#ifdef POSITIONS
[[asc::kernel]] void positions(LocalTensor<float> f) {
  TPipe pipe;
  TBufPool<TPosition::A2> pool;
  // expected-error@+1 {{'init_buf_pool' needs a pool in UB or L1, not TPosition::A2}}
  pipe.init_buf_pool(pool, 64);
  TQue<TPosition::VECIN> queue;
  // expected-error@+1 {{'enque' cannot use TPosition::GM}}
  queue.enque(f, TPosition::GM, TPosition::GM);
}

#else
// expected-error@+1 {{200000}}
[[asc::kernel]] void budget() {
  TPipe pipe;
  TBufPool<TPosition::VECCALC> a, b, twin;
  pipe.init_buf_pool(a, 100000);
  pipe.init_buf_pool(twin, 100000, a);
  pipe.init_buf_pool(b, 100000);
}

[[asc::kernel]] void lacking(LocalTensor<float> f) {
  // expected-error@+1 {{the 910B has no 'print'}}
  f.print(8);
  // expected-error@+1 {{the 910B has no 'to_file'}}
  f.to_file("f.bin");
  // expected-error@+1 {{user-defined pools are not implemented}}
  TQue<TPosition::VECIN>().init_start_buf_handle(nullptr, 1, 32);
  // expected-error@+1 {{the position of 'alloc' is not in its allocator's memory}}
  LocalMemAllocator(Hardware::L1).alloc<float>(TPosition::VECIN, 8);
  // expected-error@+1 {{an extent must be in [0, 4294967295]}}
  f.set_shape_info(ShapeInfo({2, -3}));
}

[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<half> h,
                           LocalTensor<int32_t> i) {
  // expected-error@+1 {{'softmax' takes half or float, with 'sum' and 'max' of that type or float}}
  adv::softmax(f, h, h, f, {});
  // expected-error@+1 {{'softmax' takes half or float}}
  adv::softmax(i, i, {});
  // expected-error@+1 {{'rmsnorm' takes half or float}}
  adv::rmsnorm(i, i, i, 0, {});
}

[[asc::kernel]] void noShape() {
  LocalTensorAuto<float> x(64);
  // expected-error@+1 {{'softmax' needs the shape of 'src'; call 'set_shape_info'}}
  adv::softmax(x, x, {});
}

[[asc::kernel]] void basicBlock() {
  LocalTensorAuto<float> x(64), sum(8), max(8);
  x.set_shape_info(ShapeInfo({1, 64}));
  // expected-error@+1 {{'basic_block' of 'softmax' needs a multiple of 8 rows}}
  adv::softmax(x, sum, max, x, {}, false, true);
}
#endif
