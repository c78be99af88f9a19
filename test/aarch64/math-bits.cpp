// The functions that only approximate give the same bits on AArch64 as here,
// for every half and for as many floats.
// REQUIRES: emulated
//
// RUN: env ASC_RUNTIME_DIR= asc-clang++ %s -o %t.native && %t.native > %t.expected
// RUN: count 44 < %t.expected
// RUN: %asc_cxx %s -o %t && %t | diff %t.expected -

#include <asc_builtins.h>

#include <cinttypes>
#include <cstdio>
#include <vector>

constexpr int kBlocks = 64, kTile = 1024;

template <class T, class Function>
[[asc::kernel]] void apply(T *data, Function function) {
  const asc::GlobalTensor tile(data + (kTile * asc::get_block_idx()), kTile);
  const asc::LocalTensorAuto<T> x(kTile), y(kTile);
  asc::data_copy(x, tile, kTile);
  function(y, x);
  asc::data_copy(tile, y, kTile);
}

template <class T, class Bits, class Function>
static void printHash(const char *name, Bits step, Function function) {
  std::vector<T> data;
  for (uint32_t index = 0; index < kBlocks * kTile; ++index)
    data.push_back(__builtin_bit_cast(T, static_cast<Bits>(index * step)));
  asc::launch(apply<T, Function>, kBlocks, data.data(), function);
  uint64_t hash = 0;
  for (const T value : data)
    hash = (hash ^ __builtin_bit_cast(Bits, value)) * 0x100000001b3;
  std::printf("%s of %zu bytes: %" PRIx64 "\n", name, sizeof(T), hash);
}

template <class Function>
static void printHashes(const char *name, Function function) {
  printHash<asc::half, uint16_t>(name, 1, function);
  printHash<float, uint32_t>(name, 0x9e3779b9, function);
}

#define HASH(name)                                                             \
  printHashes(#name, [](auto &y, auto &x) { asc::name(y, x, kTile); })

int main() {
  HASH(exp), HASH(ln), HASH(reciprocal), HASH(rsqrt);
  HASH(adv::sin), HASH(adv::cos), HASH(adv::tan);
  HASH(adv::asin), HASH(adv::acos), HASH(adv::atan);
  HASH(adv::sinh), HASH(adv::cosh), HASH(adv::tanh);
  HASH(adv::asinh), HASH(adv::acosh), HASH(adv::atanh);
  HASH(adv::log), HASH(adv::erf), HASH(adv::erfc);
  HASH(adv::lgamma), HASH(adv::digamma);
  printHashes("power",
              [](auto &y, auto &x) { asc::adv::power(y, x, x, kTile); });
}
