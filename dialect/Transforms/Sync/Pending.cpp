//===- Pending.cpp - Accesses that some pipe may still overtake -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Transforms/Sync/Pending.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::sync;

void Pending::inform(const Key &key, Entry &entry, Pipe pipe) {
  // The scalar unit issues the work of all others.
  if (key.place != Place::Cached)
    entry.unaware &= pipe == Pipe::S ? 0 : ~toSet(pipe);
}

bool Pending::merge(const Key &key, const Entry &entry) {
  if (entry.unaware == 0)
    return false;
  const auto [found, isNew] = entries.try_emplace(key, entry);
  Entry &own = found->second;
  const Entry before = own;
  own.unaware |= entry.unaware;
  own.sealedBy &= entry.sealedBy;
  own.flags &= entry.flags;
  return isNew || own.unaware != before.unaware ||
         own.sealedBy != before.sealedBy || own.flags != before.flags;
}

bool Pending::join(const Pending &other) {
  const FlagSet unknown =
      unknownQueues | other.unknownQueues | (holdingOne ^ other.holdingOne);
  bool changed = std::exchange(unknownQueues, unknown) != unknown;
  for (const auto &[key, entry] : other.entries)
    changed |= merge(key, entry);
  for (const unsigned holder : other.handedOver)
    changed |= handedOver.insert(holder).second;
  callDepth = std::max(callDepth, other.callDepth);
  return changed;
}

void Pending::add(const Key &key) {
  Entry entry;
  if (key.pipe == Pipe::S)
    entry.unaware &= ~toSet(Pipe::S);
  merge(key, entry);
}

void Pending::order(Edge edge) {
  for (auto next = entries.begin(); next != entries.end();) {
    auto &[key, entry] = *next;
    if (getCovering(key, entry) & toSet(edge.from))
      inform(key, entry, edge.to);
    next = entry.unaware == 0 ? entries.erase(next) : std::next(next);
  }
}

void Pending::exchange(Edge edge) {
  for (auto &[key, entry] : entries) {
    const PipeSet covering = getCovering(key, entry);
    for (const Edge way : {edge, edge.reversed()})
      if (covering & toSet(way.from))
        inform(key, entry, way.to);
  }
}

void Pending::drain() {
  rewrite([](Key &key, Entry &entry) {
    inform(key, entry, Pipe::S);
    return entry.unaware == 0;
  });
}

void Pending::set(FlagSet flag, Pipe from) {
  for (auto &[key, entry] : entries)
    if (getCovering(key, entry) & toSet(from))
      entry.flags |= flag;
}

void Pending::wait(FlagSet flag, Pipe to) {
  for (auto &[key, entry] : entries)
    if (entry.flags & flag)
      inform(key, entry, to);
  forget(flag);
}

void Pending::forget(FlagSet flags) {
  for (auto &[key, entry] : entries)
    entry.flags &= ~flags;
}

void Pending::rewrite(function_ref<bool(Key &, Entry &)> change, bool copies) {
  SmallVector<std::pair<Key, Entry>> changed;
  for (auto next = entries.begin(); next != entries.end();) {
    std::pair<Key, Entry> copy = *next;
    const bool isChanged = change(copy.first, copy.second);
    if (isChanged)
      changed.push_back(copy);
    next = isChanged && !copies ? entries.erase(next) : std::next(next);
  }
  for (const auto &[key, entry] : changed)
    merge(key, entry);
}
