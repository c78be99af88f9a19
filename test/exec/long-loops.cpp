// Loops that take long but end are no deadlock and do not poll, and those that
// repeat themselves are one whatever they write.
//
// RUN: %asc_cxx %s -o %t && env ASC_THREADS=1 %t && env ASC_THREADS=2 %t

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>
#include <vector>

using namespace asc;

[[asc::kernel]] void countsToRemainder(int32_t *out, int32_t start) {
  int32_t turns = 0;
  while ((turns - start) % 7 != 1)
    ++turns;
  *out = turns;
}

/// Block 0 reads its limit in each turn, while block 1 faults.
[[asc::kernel]] void outlivesFault(const int32_t *limit, int32_t *out) {
  if (get_block_idx() == 1)
    trap();
  for (int32_t at = 0; at < *limit; at += 1 + (at & 1))
    out[1 + (at & 7)] = at;
  *out = 1;
}

static int32_t look(int32_t *flag) {
  data_cache_clean_and_invalid(CacheLine::SINGLE_CACHE_LINE,
                               DcciDst::CACHELINE_OUT, GlobalTensor(flag));
  return *flag;
}

[[asc::kernel]] void goesRound(int32_t *flags, int32_t count) {
  for (int32_t turn = 0; look(flags + (int64_t{turn % count} * 16)) == 0;)
    ++turn;
}

[[asc::kernel]] void looksSeldom(int32_t *flags, int32_t) {
  for (int32_t spins = 0; ++spins % 1000 != 0 || look(flags) == 0;) {
  }
}

[[asc::kernel]] void fillsUb(int32_t *flags, int32_t count) {
  const LocalTensorAuto<int32_t> local(64);
  while (look(flags) == 0)
    for (int32_t at = 0; at < count; ++at)
      local.set_value(at, at);
}

[[asc::kernel]] void copiesOut(int32_t *flags, int32_t) {
  constexpr int kCount = 8192;
  const LocalTensorAuto<int32_t> local(kCount);
  duplicate(local, 0, kCount);
  while (look(flags) == 0)
    data_copy(GlobalTensor(flags)[64], local, kCount);
}

int main() {
  std::vector<int32_t> words(16384);
  constexpr int32_t kMany = 10000000;
  launch(countsToRemainder, 1, words.data(), kMany);
  EXPECT_EQ(words[0], kMany + 1);

  words[0] = 0;
  EXPECT(try_launch(outlivesFault, 2, &kMany, words.data()).has_value());
  EXPECT_EQ(words[0], 1);

  for (const auto kernel : {goesRound, looksSeldom, fillsUb, copiesOut}) {
    words.assign(words.size(), 0);
    const auto error = try_launch(kernel, 1, words.data(), 3);
    EXPECT(error && std::strstr(error->what(), "deadlock"));
  }
}
