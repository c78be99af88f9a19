//===- Scalars.cpp - Scalar code that the device compiler takes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/SourceOps.h"
#include "lowering/Ascend/Constants.h"
#include "lowering/Ascend/Passes.h"
#include "lowering/Ascend/Steps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::asc::ascend {
#define GEN_PASS_DEF_DROPUNREADVARIABLESPASS
#define GEN_PASS_DEF_LEGALIZESCALARSPASS
#include "lowering/Ascend/Passes.h.inc"
} // namespace mlir::asc::ascend

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static bool isNarrow(Type type) { return type.isF16() || type.isBF16(); }

static Expr widen(const Expr &value) {
  if (!isNarrow(value.getType()))
    return value;
  return value.convert<arith::ExtFOp>(value.getBuilder().getF32Type());
}

static Expr narrow(const Expr &value, Type type) {
  return isNarrow(type) ? value.convert<arith::TruncFOp>(type) : value;
}

static Expr countLeadingZeros(Writer &writer, const Expr &value) {
  return writer.of(writer.express(writer.getI64Type(),
                                  format("AscendC::ScalarCountLeadingZero({})",
                                         value.toUnsigned(64)),
                                  /*isSigned=*/true)) -
         (64 - value.getBitWidth());
}

static Expr convertToFloat(Writer &writer, Expr value, bool isSigned,
                           Type type) {
  const bool mayBeHuge = !isSigned && value.getBitWidth() == 64;
  const unsigned width = value.getBitWidth() + !isSigned <= 32 ? 32 : 64;
  value = isSigned ? value.toSigned(width) : value.toUnsigned(width);
  if (type.isBF16()) {
    // Rounding to odd first keeps the second rounding right.
    const Expr size = mayBeHuge ? value : value.max(value.like(0) - value);
    const Expr unit = value.like(1)
                      << (value.like(width - 24) -
                          countLeadingZeros(writer, size).toSigned(width))
                             .max(0);
    const Expr lost = value & (unit - 1);
    value = (value - lost) | (lost != 0).select(unit, 0);
  }
  const auto convert = [&](const Expr &integer) {
    return integer.convert<arith::SIToFPOp>(writer.getF32Type());
  };
  Expr result = convert(value);
  if (mayBeHuge)
    result = (value < 0).select(
        convert(value.shiftRightUnsigned(1) | (value & 1)) * 2.0, result);
  return narrow(result, type);
}

static Expr convertToInteger(Expr value, bool isSigned, unsigned width) {
  value = widen(value);
  const auto convert = [&](const Expr &real, unsigned bits) {
    return real.convert<arith::FPToSIOp>(
        real.getBuilder().getIntegerType(bits));
  };
  if (isSigned || width < 64)
    return convert(value, width + !isSigned <= 32 ? 32 : 64).toSigned(width);
  constexpr double kSignBit = 0x1p63;
  return (value >= kSignBit)
      .select(convert(value - kSignBit, 64) ^ INT64_MIN, convert(value, 64));
}

/// `llvm.is.fpclass`.
static Expr classify(const Expr &value, unsigned classes) {
  const llvm::fltSemantics &format =
      cast<FloatType>(value.getType()).getFloatSemantics();
  const auto getBits = [](const APFloat &number) {
    return number.bitcastToAPInt().getZExtValue();
  };
  const Expr bits = value.toBits();
  const Expr size = bits & (getBits(APFloat::getZero(format, true)) - 1);
  const uint64_t infinity = getBits(APFloat::getInf(format));
  const uint64_t normal = getBits(APFloat::getSmallestNormalized(format));
  const uint64_t quiet = getBits(APFloat::getQNaN(format));
  const struct {
    unsigned negative, positive;
    Expr test;
  } tests[] = {{llvm::fcSNan, llvm::fcSNan, (size > infinity) & (size < quiet)},
               {llvm::fcQNan, llvm::fcQNan, size >= quiet},
               {llvm::fcNegInf, llvm::fcPosInf, size == infinity},
               {llvm::fcNegNormal, llvm::fcPosNormal,
                (size >= normal) & (size < infinity)},
               {llvm::fcNegSubnormal, llvm::fcPosSubnormal,
                (size != 0) & (size < normal)},
               {llvm::fcNegZero, llvm::fcPosZero, size == 0}};
  Expr result = tests[0].test.like(0);
  for (const auto &[negative, positive, test] : tests)
    result =
        result | (test & (bits < 0).select(test.like((classes & negative) != 0),
                                           (classes & positive) != 0));
  return result;
}

/// The result of `op`, a sum, difference or product, and whether it overflows.
static std::pair<Expr, Expr> computeChecked(StringRef name, const Expr &a,
                                            const Expr &b) {
  const bool isSigned = name.consume_front("s") || !name.consume_front("u");
  if (name.starts_with("add")) {
    const Expr sum = a + b;
    return {sum,
            isSigned ? ((sum ^ a) & (sum ^ b)) < 0 : a.isAboveUnsigned(sum)};
  }
  if (name.starts_with("sub")) {
    const Expr rest = a - b;
    return {rest, isSigned ? ((a ^ b) & (rest ^ a)) < 0 : b.isAboveUnsigned(a)};
  }
  const Expr product = a * b;
  if (!isSigned)
    return {product, (a != 0) & (product / (a == 0).select(1, a) != b)};
  // Dividing by -1 could overflow too.
  const Expr divisor = ((a == 0) | (a == -1)).select(1, a);
  return {product, (a == -1).select((b != 0) & (product == b),
                                    (a != 0) & (product.apply<arith::DivSIOp>(
                                                    Value(divisor)) != b))};
}

static Expr saturate(StringRef name, const Expr &a, const Expr &b) {
  const auto [result, overflows] = computeChecked(name, a, b);
  const unsigned width = a.getBitWidth();
  if (name.starts_with("s"))
    return overflows.select((a >> (width - 1)) ^ llvm::maxIntN(width), result);
  return overflows.select(name.starts_with("uadd") ? -1 : 0, result);
}

/// An intrinsic of LLVM on integers, by its name. Null if it is unknown.
static Expr expandInteger(Writer &writer, StringRef name, Operation *op) {
  const Expr a = writer.of(op->getOperand(0));
  const Expr b = writer.of(op->getOperand(op->getNumOperands() > 1));
  const unsigned width = a.getBitWidth();
  const auto call = [&](const Code &code) {
    return writer
        .of(writer.express(writer.getI64Type(), format("uint64_t({})", code)))
        .toUnsigned(width);
  };
  const auto countOnes = [&](const Expr &bits) {
    return call(
        format("AscendC::ScalarGetCountOfValue<1>({})", bits.toUnsigned(64)));
  };
  if (name == "abs")
    return (a < 0).select(a.like(0) - a, a);
  if (name == "smin" || name == "smax")
    return name == "smin" ? a.min(b) : a.max(b);
  if (name == "umin" || name == "umax")
    return name == "umin" ? a.apply<arith::MinUIOp>(Value(b))
                          : a.apply<arith::MaxUIOp>(Value(b));
  if (name == "ctlz")
    return countLeadingZeros(writer, a).toUnsigned(width);
  if (name == "cttz" || name == "ctpop")
    return countOnes(name == "cttz" ? ~a & (a - 1) : a);
  if (name == "bswap" || name == "bitreverse")
    return call(format("asc_emit::reverse({}, {}, {})", a.toUnsigned(64), width,
                       name == "bswap" ? 8 : 1));
  if (name == "fshl" || name == "fshr") {
    const Expr shift = writer.of(op->getOperand(2)) % width;
    const Expr rest = a.like(width - 1) - shift;
    return name == "fshl"
               ? (a << shift) | b.shiftRightUnsigned(1).shiftRightUnsigned(rest)
               : ((a << 1) << rest) | b.shiftRightUnsigned(shift);
  }
  if (name == "scmp" || name == "ucmp") {
    const auto isAbove = [&](const Expr &x, const Expr &y) {
      return (name == "scmp" ? x > y : x.isAboveUnsigned(y))
          .toUnsigned(op->getResult(0).getType().getIntOrFloatBitWidth());
    };
    return isAbove(a, b) - isAbove(b, a);
  }
  return name.ends_with(".sat") && !name.contains("shl") ? saturate(name, a, b)
                                                         : Expr();
}

/// The same on floats.
static Expr expandFloat(Writer &writer, StringRef name, Operation *op) {
  const Expr given = writer.of(op->getOperand(0));
  const Type type = given.getType();
  const int64_t magnitude = llvm::maxIntN(given.getBitWidth());
  if (auto test = dyn_cast<LLVM::IsFPClass>(op))
    return classify(given, test.getBit());
  if (name == "fabs")
    return (given.toBits() & magnitude).fromBits(type);
  if (name == "copysign")
    return ((given.toBits() & magnitude) |
            (writer.of(op->getOperand(1)).toBits() & ~magnitude))
        .fromBits(type);

  const Expr a = widen(given);
  const auto call = [&](const Code &code) {
    return narrow(writer.of(writer.express(a.getType(), code)), type);
  };
  const int rounding = llvm::StringSwitch<int>(name)
                           .Case("trunc", 0)
                           .Case("floor", 1)
                           .Case("ceil", 2)
                           .Cases({"rint", "nearbyint", "roundeven"}, 3)
                           .Case("round", 4)
                           .Default(-1);
  if (rounding >= 0)
    return call(format("asc_emit::roundWhole({}, {})", a, rounding));
  if (name == "sqrt")
    return call(format("__builtin_sqrtf({})", a));
  if (!name.starts_with("max") && !name.starts_with("min"))
    return {};
  const Expr b = widen(writer.of(op->getOperand(1)));
  const bool isMax = name.starts_with("max");
  // Of two zeros, the sign decides.
  const Expr tie = (isMax ? a.toBits() & b.toBits() : a.toBits() | b.toBits())
                       .fromBits(a.getType());
  const Expr takesA =
      (isMax ? a > b : a < b) | (name.ends_with("num") ? b : a).isNaN();
  return narrow((a == b).select(tie, takesA.select(a, b)), type);
}

/// Gives `op` its offset in bytes.
static Value flatten(Writer &writer, LLVM::GEPOp op) {
  const DataLayout layout = DataLayout::closest(op);
  Expr offset = writer.number(0);
  Type type = op.getElemType();
  for (const auto [position, index] : llvm::enumerate(op.getIndices())) {
    auto constant = dyn_cast<IntegerAttr>(index);
    auto fields = dyn_cast<LLVM::LLVMStructType>(type);
    if (position != 0 && fields) {
      offset = offset + getFieldOffset(layout, fields, constant.getInt());
      type = fields.getBody()[constant.getInt()];
      continue;
    }
    if (position != 0)
      type = isa<VectorType>(type)
                 ? cast<VectorType>(type).getElementType()
                 : cast<LLVM::LLVMArrayType>(type).getElementType();
    offset = offset + (constant ? writer.number(constant.getInt())
                                : writer.of(cast<Value>(index)).toSigned(64)) *
                          getStride(layout, type);
  }
  if (isZeroInteger(Value(offset)))
    return op.getBase();
  return LLVM::GEPOp::create(writer, op.getType(), writer.getI8Type(),
                             op.getBase(), Value(offset));
}

/// The scalar unit has no arithmetic on `half` or `bfloat16`. A float holds
/// enough bits that rounding its result gives the same.
static Value computeInFloat(Writer &writer, Operation *op) {
  IRMapping mapping;
  for (const Value operand : op->getOperands())
    mapping.map(operand, Value(widen(writer.of(operand))));
  Value result = writer.clone(*op, mapping)->getResult(0);
  const Type type = result.getType();
  if (isNarrow(type))
    result.setType(writer.getF32Type());
  return narrow(writer.of(result), type);
}

/// The host passes a struct of 3, 5, 6 or 7 bytes as an integer of that size.
static bool hasOddSize(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() > 16 &&
         !llvm::isPowerOf2_32(type.getIntOrFloatBitWidth());
}

static Value getByte(Writer &writer, Value address, unsigned index) {
  return LLVM::GEPOp::create(writer, address.getType(), writer.getI8Type(),
                             address, Value(writer.number(index)));
}

static Value loadBytes(Writer &writer, LLVM::LoadOp op) {
  const unsigned width = op.getType().getIntOrFloatBitWidth();
  Expr bits = writer.number(0);
  for (unsigned bit = 0; bit < width; bit += 8) {
    const Value byte = LLVM::LoadOp::create(
        writer, writer.getI8Type(), getByte(writer, op.getAddr(), bit / 8));
    bits = bits | (writer.of(byte).toUnsigned(64) << bit);
  }
  return bits.toUnsigned(width);
}

static void storeBytes(Writer &writer, LLVM::StoreOp op) {
  const Expr bits = writer.of(op.getValue());
  for (unsigned bit = 0; bit < bits.getBitWidth(); bit += 8)
    LLVM::StoreOp::create(
        writer, bits.toUnsigned(64).shiftRightUnsigned(bit).toUnsigned(8),
        getByte(writer, op.getAddr(), bit / 8));
  op.erase();
}

/// What to use in place of `op`, or null if it can stay.
static Value rewrite(Writer &writer, Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() == 0)
    return {};
  const Expr first = writer.of(op->getOperand(0));
  const Type type = op->getResult(0).getType();
  if (isa<LLVM::FreezeOp>(op))
    return first;
  if (auto load = dyn_cast<LLVM::LoadOp>(op); load && hasOddSize(type))
    return loadBytes(writer, load);
  if (auto address = dyn_cast<LLVM::GEPOp>(op))
    return flatten(writer, address);
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(op))
    return convertToFloat(writer, first, isa<arith::SIToFPOp>(op), type);
  if (isa<arith::FPToSIOp, arith::FPToUIOp>(op))
    return convertToInteger(first, isa<arith::FPToSIOp>(op),
                            type.getIntOrFloatBitWidth());
  if (isa<arith::NegFOp>(op) && isNarrow(type))
    return (first.toBits() ^ INT16_MIN).fromBits(type);
  if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
          arith::CmpFOp>(op) &&
      isNarrow(first.getType()))
    return computeInFloat(writer, op);
  if (auto mask = dyn_cast<LLVM::PtrMaskOp>(op)) {
    const Expr address = first.convert<LLVM::PtrToIntOp>(writer.getI64Type());
    return LLVM::GEPOp::create(writer, type, writer.getI8Type(), first,
                               Value((address & mask.getMask()) - address));
  }

  auto part = dyn_cast<LLVM::ExtractValueOp>(op);
  Operation *call = part ? part.getContainer().getDefiningOp() : op;
  StringRef name = call ? call->getName().getStringRef() : "";
  if (!name.consume_front("llvm.intr."))
    return {};
  if (part && name.ends_with(".with.overflow")) {
    const auto [result, overflows] = computeChecked(
        name, writer.of(call->getOperand(0)), writer.of(call->getOperand(1)));
    return part.getPosition()[0] == 0 ? result : overflows;
  }
  if (part || !type.isIntOrFloat())
    return {};
  return first.isFloat() ? expandFloat(writer, name, op)
                         : expandInteger(writer, name, op);
}

/// Why the device compiler cannot take a value of `type`, if it cannot.
static StringRef findObstacle(Type type) {
  if (isa<FloatType>(type) && type.getIntOrFloatBitWidth() > 32)
    return "the device has no 'double'; use 'float', and 'f' after constants";
  if (type.isInteger() && type.getIntOrFloatBitWidth() > 64)
    return "the device has no integers of more than 64 bits";
  if (isa<VectorType>(type))
    return "the device has no vector types in scalar code";
  return "";
}

static LogicalResult legalizeScalars(func::FuncOp function) {
  SmallVector<Operation *> ops;
  DenseSet<Location> reported;
  function.walk([&](Operation *op) {
    ops.push_back(op);
    // Where a value is used: constants and arguments have no line.
    for (const Type type : op->getOperandTypes())
      if (const StringRef obstacle = findObstacle(type);
          !obstacle.empty() && !op->hasTrait<OpTrait::IsTerminator>() &&
          reported.insert(op->getLoc()).second)
        emitError(op->getLoc(), obstacle);
  });
  if (!reported.empty())
    return failure();
  for (Operation *op : ArrayRef(ops).drop_back()) {
    Writer writer(op);
    if (auto store = dyn_cast<LLVM::StoreOp>(op);
        store && hasOddSize(store.getValue().getType())) {
      storeBytes(writer, store);
    } else if (const Value replacement = rewrite(writer, op)) {
      op->getResult(0).replaceAllUsesWith(replacement);
      op->erase();
    }
  }
  return success();
}

/// Whether all that uses `address` only writes there. Adds those ops, users
/// last.
static bool collectWrites(Value address, SmallVector<Operation *> &ops) {
  return llvm::all_of(address.getUses(), [&](OpOperand &use) {
    Operation *op = use.getOwner();
    ops.push_back(op);
    if (isa<LLVM::GEPOp>(op))
      return collectWrites(op->getResult(0), ops);
    return isa<LLVM::StoreOp>(op) ? use.getOperandNumber() == 1
                                  : isa<LLVM::MemcpyOp, LLVM::MemsetOp>(op) &&
                                        use.getOperandNumber() == 0;
  });
}

static void dropUnreadVariables(func::FuncOp function) {
  SmallVector<LLVM::AllocaOp> variables;
  function.walk([&](LLVM::AllocaOp op) { variables.push_back(op); });
  for (LLVM::AllocaOp variable : variables) {
    SmallVector<Operation *> ops = {variable};
    if (collectWrites(variable, ops))
      for (Operation *op : llvm::reverse(ops))
        op->erase();
  }
}

namespace {
struct LegalizeScalars
    : ascend::impl::LegalizeScalarsPassBase<LegalizeScalars> {
  void runOnOperation() override {
    if (failed(legalizeScalars(getOperation())))
      signalPassFailure();
  }
};

struct DropUnreadVariables
    : ascend::impl::DropUnreadVariablesPassBase<DropUnreadVariables> {
  void runOnOperation() override { dropUnreadVariables(getOperation()); }
};
} // namespace
