//===- Remarks.cpp - Tells the user what was fused ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Remarks.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

std::string cpu::describeOp(Operation *op) {
  if (auto builtin = dyn_cast<BuiltinOpInterface>(op))
    return ("'" + builtin.getInfo().name + "'").str();
  return op->getNumRegions() != 0 ? "control flow" : "a scalar access";
}

void cpu::explainObstacle(Operation *op, StringRef obstacle) {
  emitRemark(op->getLoc()) << describeOp(op)
                           << " is not fused with the ops before it: "
                           << obstacle << " [-Rpass-missed=asc]";
}

void cpu::explainChain(const Chain &chain, const DeadStores &stores,
                       bool overruns, FusionRemarks remarks) {
  const ArrayRef<Chain::Link> links = chain.getLinks();
  if (remarks.passed && links.size() > 1)
    emitRemark(links.back().op->getLoc())
        << "fused into one loop: "
        << llvm::join(llvm::map_to_vector(links,
                                          [](const Chain::Link &link) {
                                            return describeOp(link.op);
                                          }),
                      ", ")
        << " [-Rpass=asc]";
  if (!remarks.missed)
    return;
  if (links.size() == 1) {
    if (links.front().function && !links.front().isFold)
      emitRemark(links.front().op->getLoc())
          << describeOp(links.front().op)
          << " runs by itself: no op that it could join gives it an operand "
             "or takes its result [-Rpass-missed=asc]";
    return;
  }

  llvm::SmallDenseSet<unsigned> explained;
  for (const Chain::Link &link : llvm::reverse(links)) {
    const Value view = link.write.operand->get();
    if (link.isFold || !isa<LocalType>(view.getType()) ||
        !(stores.findReader(link) ||
          (overruns && stores.isReadOnOverrun(link))) ||
        !explained.insert(link.write.stream).second)
      continue;
    InFlightDiagnostic remark = emitRemark(link.op->getLoc())
                                << "the result of " << describeOp(link.op)
                                << " is stored in UB, since ";
    Operation *reader = stores.findReader(link);
    if (!reader) {
      remark << "an access may run from one buffer into the next "
                "[-Rpass-missed=asc]";
      continue;
    }
    if (reader == view.getDefiningOp()) {
      remark << "its buffer is not known [-Rpass-missed=asc]";
      continue;
    }
    if (reader == link.op) {
      remark << "its length may not fill the last block [-Rpass-missed=asc]";
      continue;
    }
    remark << "that may be read later [-Rpass-missed=asc]";
    remark.attachNote(reader->getLoc()) << "by this " << describeOp(reader);
  }
}
