//===- Pending.h - Accesses that some pipe may still overtake -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_PENDING_H
#define ASC_DIALECT_TRANSFORMS_SYNC_PENDING_H

#include "dialect/IR/Pipes.h"

#include <map>

namespace mlir::asc::sync {

using PipeSet = uint16_t;
/// A bit for each flag of the user's, or of a queue, that is followed.
using FlagSet = uint64_t;

inline PipeSet toSet(Pipe pipe) { return 1U << llvm::to_underlying(pipe); }

/// What is known at one point of a kernel about all the accesses before it.
class Pending {
public:
  /// Which later accesses of the same range may be to the same bytes.
  enum class Place : uint8_t {
    /// Any, if nothing better is known.
    Anywhere,
    /// In a queue's buffer that the kernel holds as `holder`.
    Held,
    /// In a buffer that is in its queue, or that is free. The queue's flag is
    /// accounted for, since it is awaited before the buffer comes back.
    Enqueued,
    Freed,
    /// In an automatic tensor with two buffers: for the next turn of the loop,
    /// in this one, in
    /// the last, which had the other buffer, and in any turn before.
    NextTurn,
    ThisTurn,
    LastTurn,
    EarlierTurn,
    /// In the scalar unit's cache, where no flag helps.
    Cached,
  };

  struct Key {
    auto tie() const {
      return std::tie(memoryRange, pipe, writes, place, holder, loopSlice,
                      isPast);
    }
    bool operator<(const Key &other) const { return tie() < other.tie(); }

    /// Indices, so that the order does not depend on addresses.
    unsigned memoryRange;
    Pipe pipe;
    bool writes;
    Place place = Place::Anywhere;
    unsigned holder = 0;
    /// Not 0 while the loop of its `LoopSlice` runs; and whether it is from an
    /// earlier turn of that.
    unsigned loopSlice = 0;
    bool isPast = false;
  };

  struct Entry {
    /// The pipes whose next op may start before the access is complete.
    PipeSet unaware = UINT16_MAX;
    /// The pipes whose flag, set at the end of its turn, would cover it.
    PipeSet sealedBy = UINT16_MAX;
    /// The flags that were set after it, and so cover it.
    FlagSet flags = 0;
  };

  using Entries = std::map<Key, Entry>;

  /// The pipes on which a flag that is set now would cover the access.
  static PipeSet getCovering(const Key &key, const Entry &entry) {
    return static_cast<PipeSet>(~entry.unaware) | toSet(key.pipe);
  }
  /// Notes that `pipe` has waited for the access.
  static void inform(const Key &key, Entry &entry, Pipe pipe);

  /// Makes this hold for both ways of getting here. Says whether it changed.
  bool join(const Pending &other);

  /// Notes an access that has just been issued.
  void add(const Key &key);
  /// Notes more accesses under `key`.
  bool merge(const Key &key, const Entry &entry);

  /// A flag that is set and awaited at once, or a barrier.
  void order(Edge edge);
  /// A flag each way, both set before either is awaited.
  void exchange(Edge edge);
  void drain();
  void set(FlagSet flag, Pipe from);
  void wait(FlagSet flag, Pipe to);
  void forget(FlagSet flags);

  /// Lets `change` rewrite entries. Those for which it returns true take their
  /// new key, and also keep the old one if `copies`.
  void rewrite(function_ref<bool(Key &, Entry &)> change, bool copies = false);

  Entries entries;
  /// By their flag: the queues that have one tensor in them, and those of which
  /// that is not known.
  FlagSet holdingOne = 0, unknownQueues = 0;
  /// The tensors that may have gone back to their queue.
  llvm::SmallDenseSet<unsigned> handedOver;
  /// How many library calls have begun and not ended.
  int callDepth = 0;
};

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_PENDING_H
