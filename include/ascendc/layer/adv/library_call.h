//===- library_call.h - What a high-level call owns -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the chip a call runs the vendor's code, and here it runs ours. So each
// states what the vendor's code takes, and is held to that.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_LIBRARY_CALL_H
#define ASC_ASCENDC_LAYER_ADV_LIBRARY_CALL_H

#include "scratch_sizes.h"
#include "vector_call.h"

#include <utility>

namespace AscendC::detail {

using Scratch = Tensor<uint8_t>;

/// What is said about a call. Each text must fold to a literal.
struct CallTexts {
  const char *tooLittleScratch, *stackIsTaken, *scratchOverlaps;
  const char *sourceOverlaps, *worksInPlace, *resultsOverlap;
  const char *scratch, *reusedSource;
};

#define ASC_DETAIL_TEXTS(NAME)                                                 \
  AscendC::detail::CallTexts{                                                  \
      "too little scratch for '" #NAME "': the vendor's code needs at least "  \
      "what its Get...TmpSize function answers, in the scratch argument or, "  \
      "without one, above the TPipe's buffers",                                \
      "'" #NAME "' has no scratch argument, and so overwrites UB above the "   \
      "TPipe's buffers, where a tensor was placed by address",                 \
      "the scratch of '" #NAME "' overlaps another operand",                   \
      "a result of '" #NAME "' overlaps a source, which this call does not "   \
      "allow",                                                                 \
      "a result of '" #NAME "' is also a source, which the vendor does not "   \
      "support",                                                               \
      "two results of '" #NAME "' overlap",                                    \
      "the scratch of '" #NAME "'",                                            \
      "a source that '" #NAME "' was allowed to reuse"}

/// Whether a result may start where a source does. No other overlap is allowed.
enum class InPlace {
  Allowed,
  /// The vendor's page forbids it, but its code gives the right result.
  Unsupported,
  Wrong,
};

/// The part of a tensor that a call reads or writes.
struct Operand {
  static constexpr int kAnyResult = -1;

  /// For a source that only the result at `index` may replace.
  Operand replacedBy(int index) const {
    Operand operand = *this;
    operand.partner = index;
    return operand;
  }

  /// For a source that the vendor's code works in.
  Operand reusedIf(bool condition) const {
    Operand operand = *this;
    operand.isReused = condition;
    return operand;
  }

  Scratch getBytes() const { return Scratch(buffer); }

  asc::detail::Buffer buffer;
  bool isResult;
  InPlace inPlace = InPlace::Wrong;
  int partner = 0;
  bool isReused = false;
};

template <class T>
Operand result(const Tensor<T> &tensor, int64_t count) {
  const Tensor<T> part = asc::detail::slice(tensor, 0, count);
  return {asc::detail::TensorAccess::getBuffer(part), true};
}

/// `inPlace` is about the first result.
template <class T>
Operand source(const Tensor<T> &tensor, int64_t count,
               InPlace inPlace = InPlace::Wrong) {
  return {result(tensor, count).buffer, false, inPlace};
}

/// What `PopStackBuffer` gives.
inline Scratch getStack() {
  return Scratch(asc::detail::unallocatedUb(asc::detail::kStackEnd,
                                            asc::TPosition::VECCALC));
}

/// The part of its scratch that a call owns.
inline Scratch takeScratch(const CallTexts &texts, const OptionalScratch &given,
                           const ScratchSize &size) {
  const Scratch all = given.isGiven() ? given.get() : getStack();
  asc::detail::require(all.get_length() >= size.least, texts.tooLittleScratch);
  const int64_t bytes = asc::detail::lesser(all.get_length(), size.most);
  const auto start = static_cast<int64_t>(all.get_phy_addr());
  const asc::detail::Registers &state = asc::detail::registers;
  asc::detail::require(given.isGiven() | (bytes == 0) |
                           (start >= state.placedEnd) |
                           (start + bytes <= state.placedBegin),
                       texts.stackIsTaken);
  return asc::detail::slice(all, 0, bytes);
}

/// The ways in which an operand overlaps the results before it.
struct Overlaps {
  void add(const Operand &operand, const Operand &earlier, int index) {
    const bool meets =
        earlier.isResult &
        asc::detail::overlap(operand.getBytes(), earlier.getBytes());
    const bool replaces =
        (operand.buffer.offset == earlier.buffer.offset) &
        (operand.inPlace != InPlace::Wrong) &
        ((operand.partner == index) | (operand.partner == Operand::kAnyResult));
    withResult |= meets;
    wrongly |= meets & !replaces;
  }

  bool withResult = false, wrongly = false;
};

template <size_t... Earlier>
Overlaps findOverlaps([[maybe_unused]] const Operand *operands,
                      std::index_sequence<Earlier...>) {
  Overlaps overlaps;
  (overlaps.add(operands[sizeof...(Earlier)], operands[Earlier], Earlier), ...);
  return overlaps;
}

inline void checkOperand(const CallTexts &texts, const Operand &operand,
                         const Overlaps &overlaps) {
  if (operand.isResult)
    return asc::detail::requireIfChecked(!overlaps.withResult,
                                         texts.resultsOverlap, "overlap");
  asc::detail::require(!overlaps.wrongly, texts.sourceOverlaps);
  asc::detail::expectIfChecked(!overlaps.withResult |
                                   (operand.inPlace == InPlace::Allowed),
                               texts.worksInPlace, "overlap");
}

inline void giveUpIfReused(const CallTexts &texts, const Operand &operand,
                           const Overlaps &overlaps) {
  if (operand.isReused)
    asc::detail::spoil(
        asc::detail::slice(operand.getBytes(), 0,
                           overlaps.withResult ? 0 : +operand.buffer.bytes),
        texts.reusedSource);
}

template <class Body, size_t... Index>
void runCall(const CallTexts &texts, const Scratch &scratch,
             const Operand *operands, const Body &body,
             std::index_sequence<Index...>) {
  const Overlaps overlaps[] = {
      findOverlaps(operands, std::make_index_sequence<Index>())...};
  (checkOperand(texts, operands[Index], overlaps[Index]), ...);
  asc::detail::require(
      !(asc::detail::overlap(scratch, operands[Index].getBytes()) | ...),
      texts.scratchOverlaps);
  body(scratch);
  asc::detail::spoil(scratch, texts.scratch);
  (giveUpIfReused(texts, operands[Index], overlaps[Index]), ...);
}

/// Runs `body(scratch)` as one vector op, under the rules of the vendor's call:
/// `given` must have `size`, the operands, of which the results come first,
/// must not overlap, and the scratch and reused sources end as garbage.
template <size_t Count, class Body>
void runCall(const CallTexts &texts, const OptionalScratch &given,
             const ScratchSize &size, const Operand (&operands)[Count],
             const Body &body) {
  asVectorOp([&] {
    runCall(texts, takeScratch(texts, given, size), operands, body,
            std::make_index_sequence<Count>());
  });
}

/// The same for a `body` that touches single elements, which the caller has
/// made ready for the vector unit only.
template <size_t Count, class Body>
void runCallWithScalars(const CallTexts &texts, const OptionalScratch &given,
                        const ScratchSize &size,
                        const Operand (&operands)[Count], const Body &body) {
  runCall(texts, given, size, operands, [&](const Scratch &scratch) {
    handOver<HardEvent::V_S>();
    body(scratch);
  });
}

} // namespace AscendC::detail

#endif // ASC_ASCENDC_LAYER_ADV_LIBRARY_CALL_H
