//===- Machine.h - The memory and registers that a model changes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every byte must match the product's, except those of an element that the
// model stored with some latitude.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_MACHINE_H
#define ORACLE_MACHINE_H

#include "Call.h"
#include "Numbers.h"

#include <map>
#include <vector>

namespace oracle {

/// UB, then global memory.
using Memory = std::vector<uint8_t>;

inline uint64_t loadBits(const Memory &memory, int64_t address, int bits) {
  if (bits < 8)
    return (memory.at(address / 8) >> (address % 8)) & lowBits(bits);
  uint64_t element = 0;
  for (int i = 0; i < bits / 8; ++i)
    element |= uint64_t{memory.at(address / 8 + i)} << (8 * i);
  return element;
}

inline void storeBits(Memory &memory, int64_t address, int bits,
                      uint64_t element) {
  if (bits < 8) {
    uint8_t &byte = memory.at(address / 8);
    byte &= ~(lowBits(bits) << (address % 8));
    byte |= element << (address % 8);
    return;
  }
  for (int i = 0; i < bits / 8; ++i)
    memory.at(address / 8 + i) = element >> (8 * i);
}

/// Addresses count bits, and offsets bytes.
class Machine {
public:
  Memory memory;
  State state;
  /// Scratch and padding, which the checker does not let out of the core.
  std::vector<Operand> garbage;

  Machine(const Memory &memory, const State &state)
      : memory(memory), state(state) {}

  uint64_t loadBits(int64_t address, int bits) const {
    return oracle::loadBits(memory, address, bits);
  }

  Real load(int64_t address, const Format &format) const {
    return format.decode(loadBits(address, format.bits));
  }

  void storeBits(int64_t address, int bits, uint64_t element) {
    latitudes.erase(address);
    oracle::storeBits(memory, address, bits, element);
  }

  void storeResult(int64_t address, const Format &format, uint64_t element) {
    storeBits(address, format.bits, element);
  }

  /// Stores a value that may be `ulps` off. The special values of a function
  /// (0, 1, infinities) must still be exact.
  void storeNear(int64_t address, const Format &format, Real value, int ulps) {
    storeResult(address, format, format.encode(value));
    if (ulps != 0 && std::isfinite(value) && value != 0 && value != 1)
      latitudes[address] = {&format, value, ulps};
  }

  /// Lets the operand hold anything.
  void clobber(const Operand &operand) {
    clobbered.push_back(operand);
    garbage.push_back(operand);
  }

  void zeroGarbage() {
    for (const Operand &operand : garbage)
      std::fill_n(&memory[operand.offset], operand.bytes, 0);
  }

  /// Adopts whatever `actual` holds within the latitudes, so that all
  /// remaining differences are errors.
  void tolerate(const Memory &actual) {
    for (const Operand &operand : clobbered)
      std::copy_n(&actual[operand.offset], operand.bytes,
                  &memory[operand.offset]);
    for (const auto &[address, latitude] : latitudes) {
      const int bits = latitude.format->bits;
      const uint64_t element = oracle::loadBits(actual, address, bits);
      if (latitude.admits(element))
        oracle::storeBits(memory, address, bits, element);
    }
  }

private:
  struct Latitude {
    const Format *format;
    Real value;
    int ulps;

    bool admits(uint64_t element) const {
      const Real actual = format->decode(element);
      // Infinity stands for all that lies beyond the largest float.
      if (std::isinf(actual))
        return format->round(value + std::copysign(slack(), value)) == actual;
      return std::signbit(actual) == std::signbit(value) &&
             std::fabs(actual - value) <= slack();
    }

    Real slack() const {
      return std::ldexp(Real(ulps), format->ulpExponent(value));
    }
  };

  std::map<int64_t, Latitude> latitudes;
  std::vector<Operand> clobbered;
};

} // namespace oracle

#endif // ORACLE_MACHINE_H
