// Command lines for fuzzers.

#ifndef ASC_TEST_FUZZ_INPUTS_WORDS_H
#define ASC_TEST_FUZZ_INPUTS_WORDS_H

#include <fuzzer/FuzzedDataProvider.h>

#include <string>
#include <vector>

/// Up to 16 words, each made of known `pieces` and of arbitrary bytes.
template <size_t N>
std::vector<std::string> makeWords(FuzzedDataProvider &input,
                                   const char *const (&pieces)[N]) {
  std::vector<std::string> words;
  while (input.remaining_bytes() > 0 && words.size() < 16) {
    std::string &word = words.emplace_back();
    do
      word += input.ConsumeBool() ? input.ConsumeRandomLengthString(32).c_str()
                                  : input.PickValueInArray(pieces);
    while (input.ConsumeBool());
  }
  return words;
}

#endif // ASC_TEST_FUZZ_INPUTS_WORDS_H
