//===- Chain.cpp - Ops that can run as one loop ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Chain.h"

#include "dialect/IR/CopyOps.h"
#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// These keep a loop's values in registers, and its checks few.
static constexpr size_t kMaxLinks = 24;
static constexpr size_t kMaxStreams = 10;

/// The elements that a copy moves, if it is one row without padding.
static OpFoldResult findCopyCount(Operation *op) {
  if (!isa<DataCopyOp, DataCopyPadInOp, DataCopyPadOutOp>(op))
    return {};
  // All three take the tensors, the number of rows and the bytes of a row.
  const Value bytes = op->getOperand(3);
  auto padded = dyn_cast<DataCopyPadInOp>(op);
  if (!isOneInteger(op->getOperand(2)) ||
      getElementBits(op->getOperand(0)) < 8 ||
      (padded && !(isZeroInteger(padded.getLeftPadding()) &&
                   isZeroInteger(padded.getRightPadding()))))
    return {};

  const int64_t size = getElementBytes(op->getOperand(0));
  if (const std::optional<int64_t> constant = getConstantIntValue(bytes))
    return *constant % size == 0
               ? Builder(op->getContext()).getI64IntegerAttr(*constant / size)
               : OpFoldResult();
  if (size == 1)
    return bytes;
  auto product = bytes.getDefiningOp<arith::MulIOp>();
  if (product && isConstantIntValue(product.getRhs(), size))
    return product.getLhs();
  return {};
}

OpFoldResult Chain::findCount(Operation *op) const {
  if (!lowerings->findLaneFunction(op))
    return findCopyCount(op);
  auto extent =
      cast<VectorOpInterface>(op).getExtent().getDefiningOp<CountOp>();
  if (!extent ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<CmpMaskType>))
    return {};
  return getAsOpFoldResult(extent.getCount());
}

bool Chain::writesGlobal() const {
  return llvm::any_of(streams, [](const Stream &stream) {
    return stream.isGlobal() && stream.isWritten;
  });
}

Chain::Use Chain::use(const Access &access) {
  const Stream wanted = {access.getView(),
                         access.shape == Access::Shape::LaneBits
                             ? 1
                             : getElementBits(access.getView())};
  auto *found = llvm::find_if(streams, [&](const Stream &stream) {
    return stream.getAddress() == wanted.getAddress() &&
           stream.bits == wanted.bits;
  });
  if (found == streams.end())
    found = &streams.emplace_back(wanted);
  return {access.operand, static_cast<unsigned>(found - streams.begin()),
          found->isWritten && !found->isGlobal()};
}

/// An offset as a value, which may be null, plus a constant.
static std::pair<Value, int64_t> splitOffset(Value offset) {
  if (const std::optional<int64_t> constant = getConstantIntValue(offset))
    return {nullptr, *constant};
  if (auto sum = offset.getDefiningOp<arith::AddIOp>())
    if (const std::optional<int64_t> constant =
            getConstantIntValue(sum.getRhs()))
      return {sum.getLhs(), *constant};
  return {offset, 0};
}

bool Chain::surelyOverlap(const Stream &a, const Stream &b) const {
  const auto [baseA, startA] = splitOffset(a.getAddress());
  const auto [baseB, startB] = splitOffset(b.getAddress());
  const int64_t elements = getConstantIntValue(count).value_or(granule);
  return baseA == baseB && startA < startB + (elements * b.bits / 8) &&
         startB < startA + (elements * a.bits / 8);
}

StringRef Chain::tryAppend(Operation *op) {
  const OpFoldResult ownCount = findCount(op);
  if (count && !isEqualConstantIntOrValue(count, ownCount))
    return "its count is not known to be the same";

  Chain next = *this;
  next.count = ownCount;
  Link link = {op, lowerings->findLaneFunction(op), {}, {}};
  const Accesses accesses = cast<AccessOpInterface>(op).getAccesses();
  for (const Access &access : accesses)
    if (access.effect != Effect::Write)
      link.reads.push_back(next.use(access));
  link.write = next.use(accesses.front());
  Stream &written = next.streams[link.write.stream];
  written.isWritten = true;

  // A copy moves whole blocks, and a comparison whole repeats.
  if (!link.function)
    next.granule = std::max(granule, 8 * asc_abi::kBlockBytes / written.bits);
  else if (written.bits == 1)
    next.granule =
        std::max(granule, getLanesPerRepeat(cast<VectorOpInterface>(op)));
  next.links.push_back(std::move(link));

  if (next.links.size() > kMaxLinks || next.streams.size() > kMaxStreams)
    return "the loop would be too large";
  for (const Stream &a : next.streams)
    for (const Stream &b : next.streams)
      if (&a != &b && a.isWritten && next.surelyOverlap(a, b))
        return "it overlaps a tensor, but not element for element";
  *this = std::move(next);
  return "";
}
