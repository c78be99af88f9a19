//===- check.h - What checked kernels tell the runtime --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In a checked kernel a Site goes on after its NUL: a string
// `function file:line:column` for each frame, innermost first, then an empty
// one. Pipes and events have the values of `asc::pipe_t` and `asc::HardEvent`.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_CHECK_H
#define ASC_ABI_CHECK_H

#include "../abi.h"

namespace asc_abi {

enum class Space : uint8_t { Global, Ub, CmpMask, L1, L0A, L0B, L0C, Bt, Fb };

/// `memory` is an `asc_abi::Memory`.
constexpr Space getSpace(int64_t memory) {
  return memory == 0 ? Space::Ub : static_cast<Space>(memory + 2);
}

enum class OpId : uint8_t;

enum class AccessEffect : uint8_t { Read, Write, Update };

enum class AccessShape : uint8_t {
  /// `count` rows of `width` bytes, `pitch` bytes from start to start.
  Rows,
  /// An element for each enabled lane of `count` repeats. Blocks are `width`
  /// bytes from start to start, and repeats `pitch`.
  Lanes,
  /// The same with a bit for each lane.
  LaneBits,
};

/// Through a pointer, not a tensor.
inline constexpr uint8_t kRawAccess = 1;
inline constexpr uint8_t kAtomicAccess = 2;
/// A read that is volatile, or whose op has the attribute `asc.polling`.
inline constexpr uint8_t kPollingAccess = 4;
/// It may fill the last block of its tensor.
inline constexpr uint8_t kPaddingAccess = 8;
/// A scalar access to global memory that passes the data cache by.
inline constexpr uint8_t kUncachedAccess = 16;

/// What is constant about one access. Descriptions have no pointers and need no
/// alignment, so that objects can hold them as strings.
struct AccessInfo {
  char operand[24];
  uint8_t operandNumber;
  AccessEffect effect;
  AccessShape shape;
  Space space;
  /// The tensor's `ElementType`, and its bits; 1 for `LaneBits`.
  uint8_t elementType, elementBits;
  uint8_t alignmentLog2;
  uint8_t flags;
};

/// What is constant about an op. An `AccessInfo` for each access follows it.
struct OpInfo {
  OpId id;
  uint8_t pipe;
  uint8_t accessCount, operandCount;
  /// The lanes of a repeat, or 0 if it is no vector op.
  uint8_t lanes;
};

/// What is known of one access only at run time.
struct AccessWords {
  /// Where the view starts: an address, or an offset in a local memory.
  int64_t view;
  /// `kUnknownBytes` for a pointer, or a global tensor without a size.
  int64_t viewBytes;
  /// The allocation id of a local tensor. In global memory the kernel argument
  /// that the address was computed from, or 0.
  int64_t origin;
  /// The name of that argument, or null.
  const char *argument;
  /// From the view to the first row or repeat.
  int64_t offset;
  int64_t count, width, pitch;
};

inline constexpr int64_t kUnknownBytes = INT64_MAX;
/// The size of the view at the end of a global tensor, as 0 means unknown.
inline constexpr int64_t kNoElements = INT64_MIN;

/// The start of an op's words. An `AccessWords` for each access follows, and
/// then a word for each operand: its value if it is an integer, else 0.
struct OpWords {
  /// The repeats of a vector op that run.
  int64_t repeats;
  /// The lanes of every repeat but the last, and of the last; low half first.
  uint64_t mask[2], lastMask[2];
};

// How a kernel is to be checked.

/// A wrong size of a global tensor and a copy that rounds down only warn.
inline constexpr int64_t kLenient = 1;
/// `[[asc::manual_sync]]`.
inline constexpr int64_t kManualSync = 2;

/// The bit that excuses an access on the pipe `to` for depending on one on the
/// pipe `from`. FIX counts as 7.
constexpr uint64_t getExcuseBit(int from, int to) {
  return uint64_t{1} << ((8 * from) + to);
}

extern "C" {

/// Follows `asc_rt_register_kernel` if the kernel is checked.
void asc_rt_register_checked(const Kernel *kernel);

/// The first call of a block.
void asc_rt_check_begin(Core *core, Site site, const char *kernel,
                        int64_t options, uint64_t excused);

/// Comes before each op that has accesses. Its ranges have been checked, but
/// its bounds have not.
void asc_rt_check_op(Core *core, Site site, const OpInfo *info,
                     const OpWords *words);
/// Comes before a load or store through a pointer, with `AccessInfo::flags`.
void asc_rt_check_pointer(Core *core, Site site, int64_t effect, int64_t flags,
                          const void *address, int64_t bytes,
                          const void *origin, const char *argument);

/// `what` is `value`, which wraps in a field that holds at most `high`.
void asc_rt_report_wrap(Core *core, Site site, const char *what, int64_t value,
                        int64_t high);
/// `how` says where a count or an offset has lost bits.
void asc_rt_warn_of_lost_bits(Core *core, Site site, const char *how);
/// A rule of the headers is broken. `kind` is as reports spell it.
void asc_rt_report_rule(Core *core, Site site, const char *kind,
                        const char *message, int64_t isWarning);

// `inserted` is 0 for what the user wrote, else the op's `asc.inserted`.

void asc_rt_check_set_flag(Core *core, Site site, int64_t event, int64_t id,
                           int64_t inserted);
void asc_rt_check_wait_flag(Core *core, Site site, int64_t event, int64_t id,
                            int64_t inserted);
void asc_rt_check_barrier(Core *core, Site site, int64_t pipe,
                          int64_t inserted);
void asc_rt_check_scalar_barrier(Core *core, Site site, int64_t memory,
                                 int64_t inserted);
/// `data_cache_clean_and_invalid` of the line at `address`, or of all lines.
void asc_rt_check_clean(Core *core, Site site, const void *address,
                        int64_t entire, int64_t target, int64_t inserted);

/// The life of an automatic tensor begins, and ends.
void asc_rt_check_reserve(Core *core, Site site, int64_t id, int64_t offset,
                          int64_t bytes, const char *name);
void asc_rt_check_release(Core *core, Site site, int64_t id);
/// The user has put a tensor at an address.
void asc_rt_check_place(Core *core, Site site, int64_t space, int64_t offset,
                        int64_t bytes, const char *name);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_CHECK_H
