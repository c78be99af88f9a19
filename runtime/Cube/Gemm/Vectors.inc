//===- Vectors.inc - Eight lanes of 32 bits -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Like the other .inc files here, this is compiled once for each instruction
// set, inside an unnamed namespace.
//
//===----------------------------------------------------------------------===//

using asc_abi::ElementType;

constexpr int64_t kLanes = 8;

template <class T, int64_t Count = kLanes>
using Vector __attribute__((ext_vector_type(Count))) = T;
using Words = Vector<uint32_t>;
using Ints = Vector<int32_t>;
using Floats = Vector<float>;

template <class T>
T load(const void *from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <class T>
void store(void *to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

template <class To, class From>
To castBits(From value) {
  return __builtin_bit_cast(To, value);
}

template <class To, class From>
To convert(From value) {
  return __builtin_convertvector(value, To);
}

template <class V, class T>
V clamp(V value, T low, T high) {
  value = value < low ? V(low) : value;
  return value > high ? V(high) : value;
}

/// Rounds floats to nearest, so that their low `Bits` bits are zero.
template <int Bits>
Words roundOff(Words bits, bool tiesAway) {
  constexpr uint32_t kUnit = 1U << Bits;
  constexpr uint32_t kQuiet = 1U << 22;
  const Words tie = ((bits >> Bits) | uint32_t{tiesAway}) & 1U;
  const Words rounded = bits + (kUnit / 2 - 1) + tie;
  const auto value = castBits<Floats>(bits);
  return (value != value ? bits | kQuiet : rounded) & ~(kUnit - 1);
}

[[gnu::always_inline]] inline void transpose(Words (&rows)[kLanes]) {
  Words pairs[kLanes], quads[kLanes];
  for (int i = 0; i < kLanes; i += 2) {
    const Words a = rows[i], b = rows[i + 1];
    pairs[i] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    pairs[i + 1] = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  }
  for (int i = 0; i < kLanes; i += 2) {
    const int first = (i & 4) + ((i >> 1) & 1);
    const Words a = pairs[first], b = pairs[first + 2];
    quads[i] = __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
    quads[i + 1] = __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
  }
  for (int i = 0; i < kLanes / 2; ++i) {
    const Words a = quads[i], b = quads[i + 4];
    rows[i] = __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
    rows[i + 4] = __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
  }
}
