//===- Talk.h - How a generated kernel talks to another launch ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The kernel raises a flag and waits. The other launch then swaps the halves of
// global memory, which shows each write that is late or early, and each read
// that is. The first bytes of global memory hold the flags.
//
//===----------------------------------------------------------------------===//

#ifndef FUSION_TALK_H
#define FUSION_TALK_H

#include <asc_builtins.h>

class Talk {
public:
  using Line = asc::GlobalTensor<int32_t>;
  /// The flags, in words from the start.
  static constexpr int kQuestion = 0, kAnswer = 16, kStop = 32;
  static constexpr int kBytes = 256;

  /// `margin` bytes lie before the cache line of `first`.
  Talk(void *first, int64_t margin)
      : flags(reinterpret_cast<int32_t *>(
            static_cast<char *>(first) - margin -
            (reinterpret_cast<uintptr_t>(first) % 64))) {}

  static int32_t look(Line line) {
    clean(line);
    return line.get_value(0);
  }

  static void publish(Line line, int32_t value) {
    asc::pipe_barrier(asc::PipeID::PIPE_ALL);
    line.set_value(0, value);
    clean(line);
    asc::data_sync_barrier(asc::MemDsbT::ALL);
  }

  void byStore() {
    publish(flags[kQuestion], ++round);
    await();
  }

  void byCopy() {
    copyOut(++round);
    await();
  }

  void byAtomic() {
    ++round;
    asc::set_atomic_add<int32_t>();
    copyOut(1);
    asc::set_atomic_none();
    await();
  }

private:
  static void clean(Line line) {
    asc::data_cache_clean_and_invalid(asc::CacheLine::SINGLE_CACHE_LINE,
                                      asc::DcciDst::CACHELINE_OUT, line);
  }

  void copyOut(int32_t value) {
    const asc::LocalTensorAuto<int32_t> words(8);
    asc::duplicate(words, value, 8);
    asc::pipe_barrier(asc::PipeID::PIPE_ALL);
    asc::data_copy(flags[kQuestion], words, 8);
  }

  void await() {
    while (look(flags[kAnswer]) != round) {
    }
  }

  Line flags;
  int32_t round = 0;
};

#endif // FUSION_TALK_H
