//===- ImageOps.cpp - Image preprocessing ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ImageOps.h"

#include "asc/abi/ops.h"

using namespace mlir;
using namespace mlir::asc;

Accesses LoadImageToLocalOp::getAccesses() {
  const Size width = operandSize(getHorizSizeMutable());
  const Size height = operandSize(getVertSizeMutable());
  const Size x = operandSize(getHorizStartPosMutable());
  const Size y = operandSize(getVertStartPosMutable());
  const Size pitch = operandSize(getSrcHorizSizeMutable());
  const Size pixel = operandSize(getPixelBytesMutable());
  const Size hasChroma = operandSize(getHasChromaMutable());

  const Size rows = height + operandSize(getTopPadSizeMutable()) +
                    operandSize(getBotPadSizeMutable());
  const Size columns = width + operandSize(getLeftPadSizeMutable()) +
                       operandSize(getRightPadSizeMutable());
  return {Access::bytes(getDstMutable(), Effect::Write,
                        rows * columns * operandSize(getChannelsMutable()) *
                            getElementBytes(getDst())),
          Access::rows(getSrc0Mutable(), Effect::Read, height, width * pixel,
                       pitch * pixel)
              .at(((y * pitch) + x) * pixel),
          Access::rows(getSrc1Mutable(), Effect::Read,
                       height.ceilDiv(2) * hasChroma, width.ceilDiv(2) * 2,
                       pitch)
              .at(((y.floorDiv(2) * pitch) + x) * hasChroma)};
}

#define GET_OP_CLASSES
#include "dialect/IR/ImageOps.cpp.inc"

void asc::registerImageOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/ImageOps.cpp.inc"
      >();
}
