// Runs kernels of every sort, and prints hashes of their bits. The host does no
// floating-point arithmetic and throws nothing, so its flags cannot matter.

#include "Results.h"

using asc::half;

constexpr int kCount = 1024;
constexpr int kBlocks = 4;
using Floats = std::vector<float>;

[[asc::kernel]] static void scalars(const float *x, float *y) {
  for (int64_t i = 0; i + 2 < kCount; i += 8) {
    const float a = x[i], b = x[i + 1], c = x[i + 2];
    y[i] = (a * b) + c;
    y[i + 1] = (a + 1e6f) - 1e6f;
    y[i + 2] = a / 3 / b;
    y[i + 3] = a * 1e-30f * 1e-10f;
    y[i + 4] = (half(a) * half(b)) + half(c);
    y[i + 5] = static_cast<float>(asc::bfloat16(a) * asc::bfloat16(b));
    y[i + 6] = __builtin_sqrtf(a * a) + static_cast<float>(double{a} * b * c);
    y[i + 7] = static_cast<float>(static_cast<int32_t>(a * 1e8f) * 77);
  }
}

[[asc::kernel]] static void characters(char c, int32_t *out) {
  char halved = c;
  halved >>= 1;
  *out = c < 0 ? c + halved : 0;
}

template <class T>
[[asc::kernel]] void vectors(const float *x, T *y) {
  constexpr int n = kCount / kBlocks;
  const int64_t start = n * asc::get_block_idx();
  asc::LocalTensorAuto<float> a(n), b(n);
  asc::LocalTensorAuto<T> result(n);
  asc::data_copy(a, asc::GlobalTensor(x + start, n), n);
  asc::exp(b, a, n);
  asc::mul_add_dst(b, a, a, n);
  asc::ln(a, b, n);
  asc::adv::tanh(b, a, n);
  asc::abs(a, a, n);
  asc::rsqrt(a, a, n);
  asc::add(b, b, a, n);
  if constexpr (std::is_same_v<T, float>)
    asc::muls(result, b, 1e-39f, n);
  else
    asc::cast(result, b, asc::RoundMode::CAST_RINT, n);
  asc::data_copy(asc::GlobalTensor(y + start, n), result, n);
}

/// The blocks wait for each other, so they run on stacks of their own.
[[asc::kernel]] static void sums(const float *x, float *partials, float *total,
                                 int64_t faulty) {
  constexpr int n = kCount / kBlocks, slot = 16;
  const int64_t block = asc::get_block_idx();
  asc::LocalTensorAuto<float> a(n), sum(slot), scratch(slot);
  asc::data_copy(a, asc::GlobalTensor(x + (n * block), n), n);
  asc::duplicate(sum, 0, slot);
  asc::reduce_sum(sum, a, scratch, n);
  asc::data_copy(asc::GlobalTensor(partials + (slot * block), slot), sum, slot);
  asc::sync_all();
  if (block == faulty)
    asc::trap();
  asc::sync_all();
  if (block != 0)
    return;
  asc::data_copy(a, asc::GlobalTensor(partials), int64_t{slot} * kBlocks);
  asc::reduce_sum(sum, a, scratch, int64_t{slot} * kBlocks);
  *total = sum.get_value(0);
  asc::printf("total %f\n", *total);
}

[[asc::kernel, asc::cube]] static void product(const float *a, const float *b,
                                               float *c,
                                               asc::adv::TCubeTiling tiling) {
  using Type =
      asc::adv::MatmulType<asc::TPosition::GM, asc::CubeFormat::ND, float>;
  asc::adv::Matmul<Type, Type, Type, Type> mm;
  asc::TPipe pipe;
  asc::adv::register_matmul(pipe, asc::get_sys_workspace(), mm, tiling);
  mm.set_tensor_a(asc::GlobalTensor(a, kCount));
  mm.set_tensor_b(asc::GlobalTensor(b, kCount));
  mm.iterate_all(asc::GlobalTensor(c, kCount));
  mm.end();
}

static asc::adv::TCubeTiling findTiling() {
  namespace host = asc::host;
  host::MatmulApiTiling search(host::get_ascendc_platform());
  const auto position = host::TPosition::GM;
  search.set_a_type(position, host::CubeFormat::ND, host::DataType::DT_FLOAT);
  search.set_b_type(position, host::CubeFormat::ND, host::DataType::DT_FLOAT);
  search.set_c_type(position, host::CubeFormat::ND, host::DataType::DT_FLOAT);
  search.set_shape(32, 32, 32);
  search.set_org_shape(32, 32, 32);
  asc::adv::TCubeTiling tiling;
  search.get_tiling(tiling);
  return tiling;
}

/// Magnitudes from 1 to 8, with every bit of the fraction in use.
static Floats makeInput() {
  Floats x(kCount);
  uint32_t state = 1;
  for (float &value : x) {
    state = (state * 1664525) + 1013904223;
    const uint32_t bits = (state & 0x807fffff) | ((127 + (state % 3)) << 23);
    std::memcpy(&value, &bits, sizeof(bits));
  }
  return x;
}

template <class T>
static void printHash(const char *name, const std::vector<T> &values) {
  const auto *bytes = reinterpret_cast<const uint8_t *>(values.data());
  uint64_t hash = 0;
  for (size_t i = 0; i < values.size() * sizeof(T); ++i)
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  std::printf("%s %" PRIx64 "\n", name, hash);
}

int main() {
  const Floats x = makeInput();
  Floats y(kCount);
  asc::launch(scalars, 1, x.data(), y.data());
  printHash("scalars", y);
  int32_t integer = 0;
  asc::launch(characters, 1, '\x9c', &integer);
  std::printf("characters %d\n", integer);

  std::vector<half> halves(kCount);
  asc::Stream stream;
  stream.launch(vectors<float>, kBlocks, x.data(), y.data());
  stream.launch(vectors<half>, kBlocks, x.data(), halves.data());
  stream.synchronize();
  printHash("floats", y);
  printHash("halves", halves);

  asc::DeviceBuffer<float> partials(kCount);
  std::puts(
      asc::try_launch(sums, kBlocks, x.data(), partials.data(), y.data(), 2)
          .value()
          .what());
  asc::launch(sums, kBlocks, x.data(), partials.data(), y.data(), -1);
  printHash("sums", y);

  asc::launch(product, 1, x.data(), x.data(), y.data(), findTiling());
  printHash("product", y);
}
