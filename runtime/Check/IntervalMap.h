//===- IntervalMap.h - A value for each byte ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_INTERVALMAP_H
#define ASC_RUNTIME_CHECK_INTERVALMAP_H

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

namespace asc_runtime {

/// Gives values to disjoint ranges `[begin, end)`, none of them empty.
template <class Value>
class IntervalMap {
public:
  bool empty() const { return pieces.empty(); }
  size_t size() const { return pieces.size(); }
  void clear() { pieces.clear(); }

  /// Calls `visit(begin, end, value)` in order for each range that overlaps the
  /// given one, cut down to it.
  template <class Visit>
  void forEach(int64_t begin, int64_t end, Visit visit) const {
    if (pieces.empty() || end <= pieces.begin()->second.begin)
      return;
    for (auto it = pieces.upper_bound(begin);
         it != pieces.end() && it->second.begin < end; ++it) {
      visit(std::max(begin, it->second.begin), std::min(end, it->first.at),
            it->second.value);
      if (it->first >= end)
        return;
    }
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (const auto &[end, piece] : pieces)
      visit(piece.begin, end, piece.value);
  }

  void assign(int64_t begin, int64_t end, const Value &value) {
    assign(pieces.upper_bound(begin), begin, end, value);
  }

  /// As `assign`, but if the range is empty and follows one for whose value
  /// `joins` holds, that one grows instead.
  template <class Joins>
  void assignOrJoin(int64_t begin, int64_t end, const Value &value,
                    Joins joins) {
    auto it = pieces.lower_bound(begin);
    if (it != pieces.end() && it->first == begin) {
      const auto before = it++;
      if ((it == pieces.end() || it->second.begin >= end) &&
          joins(before->second.value)) {
        before->first.at = end;
        return;
      }
    }
    assign(it, begin, end, value);
  }

  /// Calls `change(value)` for each part of the range. One that had no value
  /// starts with `Value()`.
  template <class Change>
  void update(int64_t begin, int64_t end, Change change) {
    for (auto it = pieces.upper_bound(begin); begin < end; ++it) {
      if (it == pieces.end() || it->second.begin > begin) {
        const int64_t gapEnd =
            it == pieces.end() ? end : std::min(end, it->second.begin);
        it = pieces.emplace_hint(it, gapEnd, Piece{begin, Value()});
      } else if (it->second.begin < begin) {
        pieces.emplace_hint(it, begin, it->second);
        it->second.begin = begin;
      }
      if (it->first > end) {
        it->second.begin = end;
        it = pieces.emplace_hint(it, end, Piece{begin, it->second.value});
      }
      change(it->second.value);
      begin = it->first;
    }
  }

  void erase(int64_t begin, int64_t end) {
    cut(pieces.upper_bound(begin), begin, end);
  }

private:
  struct Piece {
    int64_t begin;
    Value value;
  };
  /// A piece may grow into the gap after it, which keeps the order.
  struct End {
    End(int64_t at) : at(at) {}
    operator int64_t() const { return at; }
    mutable int64_t at;
  };
  using Iterator = typename std::map<End, Piece>::iterator;

  /// `it` is the first piece that ends after `begin`.
  void assign(Iterator it, int64_t begin, int64_t end, const Value &value) {
    // Loops come back to the same bytes.
    if (it != pieces.end() && it->first == end && it->second.begin == begin)
      it->second.value = value;
    else
      pieces.emplace_hint(cut(it, begin, end), end, Piece{begin, value});
  }

  /// Empties the range, given the first piece that ends after its beginning.
  /// Returns the first piece after it.
  Iterator cut(Iterator it, int64_t begin, int64_t end) {
    if (it == pieces.end())
      return it;
    if (it->second.begin < begin)
      pieces.emplace_hint(it, begin, it->second);
    while (it != pieces.end() && it->first <= end)
      it = pieces.erase(it);
    if (it != pieces.end())
      it->second.begin = std::max(it->second.begin, end);
    return it;
  }

  /// By their ends.
  std::map<End, Piece> pieces;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_INTERVALMAP_H
