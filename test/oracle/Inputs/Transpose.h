//===- Transpose.h - Transposes -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_TRANSPOSE_H
#define ORACLE_TRANSPOSE_H

#include "Suite.h"

#include <numeric>

namespace oracle {

/// `rows` has N, C, H and W. `mode` is the TransposeType, or -1 for the plain
/// form.
template <typename T>
struct Transpose {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int kPlain = -1, kNone = 0, kSquare = 10, kToNhwc = 11,
                       kToNchw = 12;

  static std::string name() { return nameOf<T>("transpose"); }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    drawn.drawState(128, random.oneIn(3));
    call.mode = random.pick({kToNhwc, kToNhwc, kToNchw, kToNchw, kNone,
                             sizeof(T) == 2 ? kPlain : kToNhwc,
                             std::is_same_v<T, uint16_t> ? kSquare : kToNchw});
    if (call.mode == kPlain || call.mode == kSquare) {
      call.rows = {0, 0, 16, 16};
      drawn.place(call.src0, 512);
      call.dst = call.src0;
      if (random.oneIn(2))
        drawn.place(call.dst, 512);
      return;
    }
    auto &[n, c, h, w, leftPad, rightPad] = call.rows;
    n = random.between(0, 3);
    c = random.between(0, 35);
    h = 4 * random.between(0, 4);
    w = 8 / kData.bytes() * random.between(1, 3);
    drawn.place(call.src0, n * c * h * w * kData.bytes());
    drawn.place(call.dst, call.src0.bytes);
    drawn.place(call.extra, (call.mode == kToNhwc ? c + 2 : 2 * c + 1) *
                                (sizeof(T) == 1 ? 1024 : 512));
  }

  static void issue(const Call &call, uint8_t *) {
    const auto dst = local<T>(call.dst), src = local<T>(call.src0);
    const auto &[n, c, h, w, leftPad, rightPad] = call.rows;
    if (call.mode != kPlain)
      asc::transpose(dst, src, local<uint8_t>(call.extra),
                     {n, c, h, w, static_cast<asc::TransposeType>(call.mode)});
    else if constexpr (sizeof(T) == 2)
      asc::transpose(dst, src);
  }

  static void model(const Call &call, Machine &machine) {
    const Memory before = machine.memory;
    const auto move = [&](int64_t to, int64_t from) {
      machine.storeBits(8 * call.dst.offset + to * kData.bits, kData.bits,
                        loadBits(before,
                                 8 * call.src0.offset + from * kData.bits,
                                 kData.bits));
    };
    if (call.mode == kPlain || call.mode == kSquare) {
      for (int64_t i = 0; i < 256; ++i)
        move(i % 16 * 16 + i / 16, i);
    } else if (call.mode != kNone) {
      const auto &[n, c, h, w, leftPad, rightPad] = call.rows;
      for (int64_t nchw = 0; nchw < n * c * h * w; ++nchw) {
        const int64_t pixel = nchw % (h * w), channel = nchw / (h * w) % c;
        const int64_t nhwc = (nchw / (c * h * w) * h * w + pixel) * c + channel;
        if (call.mode == kToNhwc)
          move(nhwc, nchw);
        else
          move(nchw, nhwc);
      }
      machine.clobber(call.extra);
    }
  }
};

enum class Listing { Tensors, Addresses, AddressTensors };

/// Entry `i` of a list is `blockStride * p` blocks into its operand, `p` being
/// the `i`th 4 bits of a word of `bits`. Bits 0 and 1 of `mode` pick the high
/// halves, and `extra` has the two lists of addresses.
template <typename T, Listing listing>
struct TransDataTo5HD {
  static constexpr const Format &kData = kFormat<T>;

  static std::string name() {
    return nameOf<T>("trans_data_to_5hd") + " in form " +
           std::to_string(static_cast<int>(listing));
  }

  static int64_t entry(const Call &call, bool isSrc, int64_t i) {
    const Operand &operand = isSrc ? call.src0 : call.dst;
    return operand.offset +
           kBlock * operand.blockStride * (call.bits[isSrc] >> 4 * i & 15);
  }

  static void drawList(Case &drawn, Operand &operand, uint64_t &order) {
    Random &random = drawn.random;
    uint64_t places[16];
    std::iota(places, places + 16, 0);
    for (int i = 0; i < 16; ++i) {
      std::swap(places[i], places[random.between(i, 15)]);
      order |= places[i] << 4 * i;
    }
    operand.blockStride = random.between(1, 7);
    operand.repeatStride = random.pick({0, 1, 16, 300});
    drawn.place(operand,
                kBlock * (15 * operand.blockStride + 1 +
                          std::max<int64_t>(drawn.call.repeats - 1, 1) *
                              operand.repeatStride));
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawState(128, drawn.random.oneIn(3));
    call.repeats = drawn.drawRepeats();
    call.mode = drawn.random.between(0, 3);
    drawList(drawn, call.dst, call.bits[0]);
    drawList(drawn, call.src0, call.bits[1]);
    drawn.place(call.extra, 256);
    for (int64_t i = 0; i < 32 && drawn.fits(); ++i)
      storeBits(drawn.memory, 8 * call.extra.offset + 64 * i, 64,
                entry(call, i >= 16, i % 16));
  }

  static void issue(const Call &call, uint8_t *) {
    const asc::TransDataTo5HDParams params = {
        (call.mode & 1) != 0, (call.mode & 2) != 0, call.repeats,
        call.dst.repeatStride, call.src0.repeatStride};
    if constexpr (listing == Listing::AddressTensors) {
      const auto addresses = local<uint64_t>(call.extra);
      asc::trans_data_to_5hd<T>(addresses, addresses[16], params);
    } else {
      asc::LocalTensor<T> tensors[2][16];
      uint64_t addresses[2][16];
      for (int isSrc = 0; isSrc < 2; ++isSrc)
        for (int i = 0; i < 16; ++i) {
          const int64_t offset = entry(call, isSrc, i);
          tensors[isSrc][i] = local<T>({offset, kUbBytes - offset});
          addresses[isSrc][i] = tensors[isSrc][i].get_phy_addr();
        }
      if constexpr (listing == Listing::Tensors)
        asc::trans_data_to_5hd(tensors[0], tensors[1], params);
      else
        asc::trans_data_to_5hd<T>(addresses[0], addresses[1], params);
    }
  }

  static void model(const Call &call, Machine &machine) {
    for (int64_t repeat = 0; repeat < call.repeats; ++repeat) {
      const int64_t steps = call.repeats == 1 ? 1 : repeat;
      const auto locate = [&](bool isSrc, int64_t block, int64_t element) {
        const Operand &operand = isSrc ? call.src0 : call.dst;
        if (kData.bits == 8 && (call.mode >> isSrc & 1))
          element += 16;
        return 8 * (entry(call, isSrc, block) +
                    kBlock * steps * operand.repeatStride) +
               element * kData.bits;
      };
      for (int64_t row = 0; row < 16; ++row)
        for (int64_t column = 0; column < (kData.bits == 32 ? 8 : 16); ++column)
          machine.storeBits(
              kData.bits == 32 ? locate(false, 2 * column + row / 8, row % 8)
                               : locate(false, column, row),
              kData.bits,
              machine.loadBits(locate(true, row, column), kData.bits));
    }
  }
};

} // namespace oracle

#endif // ORACLE_TRANSPOSE_H
