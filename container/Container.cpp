//===- Container.cpp - A device binary and how to launch from it ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "container/Container.h"

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include <cstring>

namespace asc_container {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Kernel, symbol, takesSyncAddress,
                                   takesWorkspace, needsAllCores, offsets,
                                   argumentBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Container, kind, kernels)
} // namespace asc_container

using namespace asc_container;

constexpr std::string_view kMagic = "ASCIMAGE";

namespace {
/// Every version starts with the first two fields.
struct Header {
  char magic[kMagic.size()];
  uint32_t version;
  uint32_t manifestBytes;
  uint64_t binaryBytes;
  uint32_t bodySum;
  /// Of the fields before it. The runtime has no other bound on the sizes.
  uint32_t headerSum;
};
} // namespace

static_assert(sizeof(Header) == kAlignment);

static uint32_t getSum(const void *data, size_t bytes) {
  boost::crc_32_type sum;
  sum.process_bytes(data, bytes);
  return sum.checksum();
}

static uint32_t getSum(const Header &header) {
  return getSum(&header, offsetof(Header, headerSum));
}

std::string asc_container::write(const Container &container) {
  std::string body = nlohmann::json(container).dump();
  body.append(-body.size() % kAlignment, ' ');
  Header header = {};
  kMagic.copy(header.magic, kMagic.size());
  header.version = kVersion;
  header.manifestBytes = body.size();
  header.binaryBytes = container.binary.size();
  body += container.binary;
  header.bodySum = getSum(body.data(), body.size());
  header.headerSum = getSum(header);
  return std::string(reinterpret_cast<const char *>(&header), sizeof(header)) +
         body;
}

std::variant<Container, std::string> asc_container::read(const char *data,
                                                         size_t available) {
  Header header;
  if (available < sizeof(header))
    return "is damaged: it ends in its header";
  std::memcpy(&header, data, sizeof(header));
  if (std::string_view(header.magic, kMagic.size()) != kMagic)
    return "is damaged: it does not start with 'ASCIMAGE'";
  if (header.version != kVersion)
    return "has version " + std::to_string(header.version) +
           ", but this release reads version " + std::to_string(kVersion) +
           "; rebuild it";
  if (header.headerSum != getSum(header))
    return "is damaged: the checksum of its header is wrong";
  available -= sizeof(header);
  if (header.manifestBytes > available ||
      header.binaryBytes > available - header.manifestBytes)
    return "is damaged: it is cut short";

  const char *manifest = data + sizeof(header);
  const char *binary = manifest + header.manifestBytes;
  if (header.bodySum !=
      getSum(manifest, header.manifestBytes + header.binaryBytes))
    return "is damaged: the checksum of its contents is wrong";
  try {
    // The library would cast any number to a field's type.
    bool fits = true;
    const auto checkNumber = [&](int, auto, const nlohmann::json &value) {
      fits &= !value.is_number() || (value.is_number_unsigned() &&
                                     value.get<uint64_t>() <= UINT32_MAX);
      return true;
    };
    const auto fields = nlohmann::json::parse(manifest, binary, checkNumber);
    if (!fits)
      return "is damaged: a number in its manifest is out of range";
    Container container = fields;
    container.binary = {binary, header.binaryBytes};
    return container;
  } catch (const nlohmann::json::exception &error) {
    return std::string("is damaged: ") + error.what();
  }
}
