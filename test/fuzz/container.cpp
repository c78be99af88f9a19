// Any bytes are a container or are refused. What is read can be written again.
// RUN: %build_fuzzer %checkout/container/Container.cpp && %fuzz

#include "container/Container.h"

#include <boost/crc.hpp>
#include <fuzzer/FuzzedDataProvider.h>

#include <cassert>
#include <cstring>

using namespace asc_container;

template <typename T>
static void put(std::string &image, size_t offset, T value) {
  std::memcpy(&image[offset], &value, sizeof(value));
}

static uint32_t getSum(std::string_view bytes) {
  boost::crc_32_type sum;
  sum.process_bytes(bytes.data(), bytes.size());
  return sum.checksum();
}

static void mendSums(std::string &image) {
  put(image, 24, getSum(image.substr(kAlignment)));
  put(image, 28, getSum(image.substr(0, 28)));
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  // These take a fuzzer millions of runs.
  for (const char *number : {"4294967296", "-1        ", "1.5e28    "}) {
    std::string image =
        write({"mix", {{"add", true, true, false, {}, UINT32_MAX}}, ""});
    image.replace(image.find("4294967295"), std::strlen(number), number);
    mendSums(image);
    assert(std::get<std::string>(read(image.data(), image.size())) ==
           "is damaged: a number in its manifest is out of range");
  }
  return 0;
}

/// A good image with edits anywhere, and mostly with its sums mended, since no
/// fuzzer would guess them.
static std::string makeImage(FuzzedDataProvider &input) {
  static const std::string good = write(
      {"mix", {{"add", true, true, false, {0, 8}, 16}, {"empty"}}, "binary"});
  const bool mendsSums = input.ConsumeIntegralInRange(0, 7) != 7;
  const bool mendsSize = input.ConsumeIntegralInRange(0, 7) != 7;
  std::string image = good;
  while (input.remaining_bytes() > 0) {
    const auto offset = input.ConsumeIntegralInRange<size_t>(0, image.size());
    const auto length = input.ConsumeIntegral<uint8_t>();
    image.replace(offset, length, input.ConsumeRandomLengthString());
  }
  const size_t frame = kAlignment + std::strlen("binary");
  if (image.size() >= frame && mendsSize)
    put<uint32_t>(image, 12, image.size() - frame);
  if (image.size() >= frame && mendsSums)
    mendSums(image);
  return image;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FuzzedDataProvider input(data, size);
  const std::string text = makeImage(input);
  // Without a string's spare byte, which would hide a read past the end.
  const std::vector<char> image(text.begin(), text.end());
  const auto result = read(image.data(), image.size());
  if (const auto *problem = std::get_if<std::string>(&result)) {
    assert(problem->find("is damaged: ") == 0 ||
           problem->find("has version ") == 0);
    return 0;
  }
  const std::string written = write(std::get<Container>(result));
  assert(written ==
         write(std::get<Container>(read(written.data(), written.size()))));
  return 0;
}
