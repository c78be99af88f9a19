//===- Digests.cpp - What a core writes, in a word ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/Digests.h"

#include <boost/container_hash/hash.hpp>
#include <string_view>

using namespace asc_runtime;

void Digests::clear() {
  products = 0;
  bySite.clear();
}

/// Global memory counts by its address: a write to what is read is a race of
/// its own.
static void addAccess(size_t &digest, const Access &access,
                      const uint8_t *local) {
  access.forEachRun([&](int64_t begin, int64_t end) {
    if (access.isGlobal()) {
      boost::hash_combine(digest, begin);
      boost::hash_combine(digest, end);
    } else if (access.reads()) {
      const auto *bytes = reinterpret_cast<const char *>(local) +
                          getInfo(access.getSpace()).start + begin;
      boost::hash_combine(digest,
                          std::hash<std::string_view>()(
                              {bytes, static_cast<size_t>(end - begin)}));
    }
  });
}

uint64_t Digests::add(const Op &op, const uint8_t *local) {
  const bool isMatmul = op.getRecord().isMatmul;
  const bool writes =
      op.pipe != PipeId::S &&
      std::any_of(op.begin(), op.end(), [](const Access &access) {
        return access.isGlobal() && access.writes();
      });
  if (!isMatmul && !writes)
    return 0;

  size_t digest = isMatmul ? products : 0;
  op.forEachOperand([&](int64_t word) { boost::hash_combine(digest, word); });
  for (const Access &access : op)
    addAccess(digest, access, local);
  if (isMatmul)
    products = digest;
  if (!writes)
    return 0;
  boost::hash_combine(bySite[op.site], digest);
  return digest;
}

uint64_t Digests::find(Site site) const {
  const auto found = bySite.find(site);
  return found == bySite.end() ? 0 : found->second;
}
