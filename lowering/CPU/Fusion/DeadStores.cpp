//===- DeadStores.cpp - Results that nothing reads from UB ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/DeadStores.h"

#include "dialect/IR/CopyOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

bool DeadStores::addReader(Value view, Operation *reader) {
  if (!isa<LocalType>(view.getType()))
    return false;
  const Owner owner = owners.find(view);
  hasLoads |= !Owners::isPrivate(owner);
  return readers.try_emplace(owner, reader).second;
}

Operation *DeadStores::findReader(const Chain::Link &link) const {
  const Value view = link.write.operand->get();
  const Owner owner = owners.find(view);
  if (!owner)
    return view.getDefiningOp();
  if (Operation *reader = readers.lookup(owner))
    return reader;
  if (Operation *reader = readers.lookup(nullptr))
    return reader;
  return nearReaders.lookup(link.op);
}

bool DeadStores::isReadOnOverrun(const Chain::Link &link) const {
  const Value view = link.write.operand->get();
  return hasLoads && !link.isFold && isa<LocalType>(view.getType()) &&
         !Owners::isPrivate(owners.find(view)) && !findReader(link);
}

/// A `data_copy` whose length is no multiple of a block leaves its last elements
/// as they were, and the ops after it read those. That goes unseen as long as
/// they end in another such copy, which drops them again.
bool DeadStores::addReadersOfDroppedTails(const Chain &chain) {
  const auto showsTail = [&](const Chain::Link &link, int64_t bits) {
    const Chain::Stream &stream = chain.getStreams()[link.write.stream];
    if (!stream.isGlobal())
      return findReader(link) != nullptr;
    return !isa<DataCopyOp>(link.op) || stream.bits > bits;
  };

  bool changed = false;
  const std::optional<int64_t> count = getConstantIntValue(chain.getCount());
  for (const Chain::Link &copy : chain.getLinks()) {
    const int64_t bits = chain.getStreams()[copy.write.stream].bits;
    if (!isa<DataCopyOp>(copy.op) ||
        (count && *count * bits % (8 * asc_abi::kBlockBytes) == 0))
      continue;
    if (llvm::any_of(chain.getLinks(), [&](const Chain::Link &link) {
          return showsTail(link, bits);
        }))
      changed |= addReader(copy.write.operand->get(), copy.op);
  }
  return changed;
}

/// Returns the reads of chains that see only what their own chain has written,
/// or an earlier one of their block and the ops in between.
DenseSet<OpOperand *> DeadStores::explainReads(Operation *kernel,
                                               ArrayRef<Chain> chains) {
  DenseMap<Operation *, const Chain *> byLastOp;
  for (const Chain &chain : chains)
    byLastOp[chain.getLinks().back().op] = &chain;

  // Chains are numbered in the order of the source.
  int64_t number = 0;
  using Key = std::tuple<Block *, Value, int64_t, void *, Owner>;
  DenseMap<Key, int64_t> writers;
  DenseMap<Owner, SmallVector<std::pair<int64_t, Operation *>>> unread;
  DenseSet<OpOperand *> explained;
  kernel->walk([&](Operation *op) {
    const Chain *chain = byLastOp.lookup(op);
    if (!chain)
      return;
    const auto getKey = [&](const Chain::Use &use) {
      const Chain::Stream &stream = chain->getStreams()[use.stream];
      return Key(op->getBlock(), stream.getAddress(), stream.bits,
                 chain->getCount().getOpaqueValue(),
                 stream.isGlobal() ? nullptr : owners.find(stream.view));
    };
    for (const Chain::Link &link : chain->getLinks()) {
      for (const Chain::Use &read : link.reads) {
        const int64_t writer = writers.lookup(getKey(read));
        if (read.isForwarded || writer != 0)
          explained.insert(read.operand);
        if (read.isForwarded || writer == 0)
          continue;
        const Owner owner = owners.find(read.operand->get());
        hasLoads |= !Owners::isPrivate(owner);
        auto &stores = unread[owner];
        while (!stores.empty() && stores.back().first >= writer)
          nearReaders[stores.pop_back_val().second] = link.op;
      }
    }
    ++number;
    for (const Chain::Link &link : chain->getLinks()) {
      const Value view = link.write.operand->get();
      if (link.isFold || !isa<LocalType>(view.getType()) || !owners.find(view))
        continue;
      unread[owners.find(view)].emplace_back(number, link.op);
      writers[getKey(link.write)] = number;
    }
  });
  return explained;
}

DeadStores::DeadStores(Operation *kernel, const Owners &owners,
                       ArrayRef<Chain> chains)
    : owners(owners) {
  const DenseSet<OpOperand *> explained = explainReads(kernel, chains);
  kernel->walk([&](AccessOpInterface op) {
    for (const Access &access : op.getAccesses())
      if (access.effect != Effect::Write && !explained.contains(access.operand))
        addReader(access.getView(), op);
  });

  for (bool changed = true; changed;) {
    changed = false;
    for (const Chain &chain : chains)
      changed |= addReadersOfDroppedTails(chain);
  }
}
