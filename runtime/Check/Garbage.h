//===- Garbage.h - Finds uninitialized reads ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Garbage is what was never written, padding without a value, scratch after its
// op, and all that is computed from those. Kernels compute on it all the time,
// so it is only reported where it leaves the core or decides something.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_GARBAGE_H
#define ASC_RUNTIME_CHECK_GARBAGE_H

#include "Check/Checker.h"
#include "Check/Shadow.h"
#include "asc/abi/garbage.h"

namespace asc_runtime {

class Garbage final : public Part {
public:
  /// The bits of a scalar that are garbage.
  struct Scalar {
    uint64_t bits = 0;
    Origin origin = kClean;
  };

  explicit Garbage(Checker &checker);

  bool beginBlock() override;
  void onOp(const Op &op) override;
  /// The life of an automatic tensor begins.
  void onReserve(const Tensor &tensor);

  // For generated code; see asc/abi/garbage.h.
  bool mustReplay() const { return replayed != nullptr; }
  uint8_t *getShadowAddress(const uint8_t *address);
  void finishReplay();
  void fillCmpMask();
  void spoil(Site site, const uint8_t *address, int64_t bytes,
             const char *what);
  void setOperand(Scalar scalar) { nextOperand = scalar; }
  Scalar getResult() const { return result; }
  void reportScalar(Site site, asc_abi::GarbageSink sink, Origin origin) const;

private:
  /// A bit for each lane of a repeat.
  using Lanes = unsigned __int128;
  enum class Cause : uint8_t {
    NeverWritten,
    Padding,
    Scratch,
    LibraryCall,
    Unknown
  };
  /// What an `Origin` stands for.
  struct Story {
    Cause cause;
    /// The op that left it, or the automatic tensor that was not written.
    Site site = nullptr;
    const char *name = nullptr;
    /// Where it last became a scalar, and the tensor that it was in.
    Site read = nullptr;
    int64_t allocation = 0;
    std::string location = {};
  };

  // Garbage.cpp
  Shadow &getShadow(const Access &access) {
    return shadows[static_cast<size_t>(access.getSpace())];
  }
  const uint8_t *getData(Space space) const;
  static int64_t getStart(const Access &access, int64_t row = 0) {
    return access.words->view + access.words->offset +
           (row * access.words->pitch);
  }
  /// The origin of any garbage in the span, which is quick, or in the runs.
  Origin findInSpan(const Access &access);
  Origin findInRuns(const Access &access, int64_t *address = nullptr);
  void fill(const Access &access, Origin origin);
  void cleanWrites(const Op &op);
  void spoilScratch(const Op &op, const Access &access);
  Origin intern(const Story &story);
  Origin noteRead(const Op &op, const Access &access, Origin origin);
  void checkLeaving(const Op &op);
  void reportRead(const Op &op, const Access &access, int64_t address,
                  asc_abi::GarbageSink sink);
  void tell(Report &report, Origin origin) const;
  void copyRows(const Op &op);
  void padRows(const Op &op);
  void load(const Op &op);
  void store(const Op &op);

  // GarbageLanes.cpp
  static Lanes getEnabled(const Op &op, int64_t repeat);
  /// Sets `origin` if it finds garbage.
  Lanes readLanes(const Op &op, const Access &access, int64_t repeat,
                  Lanes enabled, Origin &origin);
  void writeLanes(const Op &op, int64_t repeat, Lanes garbage, Origin origin);
  /// Cleans the results of the repeats before any garbage, and counts them.
  int64_t skipCleanRepeats(const Op &op);
  void flowByLane(const Op &op, bool selects);
  void flowByBit(const Op &op, asc_abi::GarbageRule rule);
  void quantize(const Op &op);
  void reduceAll(const Op &op);
  void reduceGroups(const Op &op, int64_t group, int64_t resultBytes);

  // GarbageMoves.cpp
  void replay(const Op &op, size_t moved);
  void gather(const Op &op);
  void gatherByBits(const Op &op);
  void sort(const Op &op, bool all);
  void merge(const Op &op);

  // GarbageProducts.cpp
  void multiply(const Op &op);
  void convertSums(const Op &op);

  /// By `Space`.
  std::vector<Shadow> shadows;
  /// By `Origin`.
  std::vector<Story> stories;
  Scalar nextOperand, operand, result;
  /// The op that is to run on the shadows, and the garbage that it moves.
  const Op *replayed = nullptr;
  Origin replayedOrigin = kClean;
  /// What `gather_mask` writes after a garbage bit of its pattern.
  Run undecided = {};
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_GARBAGE_H
