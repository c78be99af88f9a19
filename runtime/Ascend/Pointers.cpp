//===- Pointers.cpp - The pointers among a kernel's arguments -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ascend/Pointers.h"

#include "Support/Message.h"

#include <nlohmann/json.hpp>

#include <algorithm>

using namespace asc_runtime;
using namespace asc_runtime::ascend;
using nlohmann::json;

/// The elements of an array of any rank, and else 1.
static size_t countElements(std::string_view type) {
  size_t count = 1;
  for (; !type.empty() && type.back() == ']';
       type = type.substr(0, type.rfind('[')))
    count *= std::strtoull(&type[type.rfind('[') + 1], nullptr, 10);
  return count;
}

static void addPointers(std::vector<Pointer> &pointers, const json &values,
                        size_t shift, const std::string &prefix) {
  for (const json &value : values) {
    if (!value.contains("pointee") && !value.contains("fields"))
      continue;
    const size_t offset = value.at("offset"), size = value.at("size");
    const auto overlaps = [&](const json &other) {
      const size_t start = other.at("offset");
      return &other != &value && start < offset + size &&
             offset < start + other.at("size").get<size_t>();
    };
    if (std::any_of(values.begin(), values.end(), overlaps))
      continue;
    const size_t count = countElements(value.at("type").get<std::string>());
    for (size_t index = 0; index < count; ++index) {
      const size_t moved = shift + (index * (size / count));
      const std::string name = prefix + value.at("name").get<std::string>() +
                               (count == 1 ? "" : concat("[", index, "]"));
      if (value.contains("pointee"))
        pointers.push_back({offset + moved, name});
      else
        addPointers(pointers, value.at("fields"), moved, name + ".");
    }
  }
}

std::vector<Pointer> ascend::findPointers(const char *signature) {
  std::vector<Pointer> pointers;
  addPointers(pointers, json::parse(signature), 0, "");
  return pointers;
}
