// What the device compiler cannot take is an error at the user's line.
//
// RUN: %asc_verify -Xclang -verify-ignore-unexpected=note -fplugin-arg-asc-target=ascend %s

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void wide(float *x) {
  // expected-error@+1 1+ {{the device has no 'double'}}
  *x = static_cast<float>(*x * 0.1);
}

[[asc::kernel]] void eitherSpace(int *out, int index, bool isOwn) {
  int own[4] = {index, 2, 3, index};
  const int *row = isOwn ? own : out;
  // expected-error@+1 {{global memory}}
  *out = row[index];
}

// expected-error@+1 {{bytes of the device's stack}}
[[asc::kernel]] void deepStack(int *out, int index) {
  int table[10000];
  for (int i = 0; i < index; ++i)
    table[i] = out[i];
  *out = table[out[1]];
}

[[asc::kernel]] void rawAndPipe(float *x) {
  TPipe pipe;
  // expected-error@+1 {{a tensor at an address of your own cannot be mixed with a TPipe}}
  const LocalTensor<float> raw(TPosition::VECIN, 0, 8);
  data_copy(raw, GlobalTensor(x), 8);
}

[[asc::kernel]] void tagged(int64_t *out) {
  const LocalTensorAuto<float> tensor(8);
  // expected-error@+1 {{only the tensor of a queue or a TBuf can have a tag}}
  *out = tensor.get_user_tag();
}

using Batch = adv::MatmulType<TPosition::GM, CubeFormat::ND, half, false,
                              LayoutMode::NORMAL>;
constexpr adv::MatmulConfig kManyBatches = adv::get_normal_config(false, true);

[[asc::kernel]] void batches(half *x, adv::TCubeTiling tiling) {
  TPipe pipe;
  adv::Matmul<Batch, Batch, Batch, Batch, kManyBatches> product;
  adv::register_matmul(pipe, nullptr, product, tiling);
  product.set_tensor_a(GlobalTensor(x));
  product.set_tensor_b(GlobalTensor(x));
  product.set_workspace(x);
  // expected-error@+1 {{the Ascend target has no 'iterate_n_batch' for the layout NORMAL}}
  product.iterate_n_batch(2, 2, 2, false);
}
