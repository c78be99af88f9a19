//===- Kernels.cpp - The kernels that a file describes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/asc-objdump/Kernels.h"

#include "asc/abi.h"
#include "asc/abi/isa.h"
#include "container/Container.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace asc_objdump;
using namespace llvm;

static Error refuse(const Kernel &kernel, const Twine &problem) {
  return createStringError("kernel '" + kernel.name + "': " + problem);
}

static Error refuseDamaged(const Kernel &kernel) {
  return refuse(kernel, "its descriptor is damaged");
}

static Error readSignature(Kernel &kernel, StringRef text) {
  const auto signature = expectedToOptional(json::parse(text));
  if (!signature || !signature->getAsArray())
    return refuseDamaged(kernel);
  raw_string_ostream stream(kernel.parameters);
  ListSeparator comma;
  for (const json::Value &value : *signature->getAsArray()) {
    const json::Object *parameter = value.getAsObject();
    if (!parameter)
      return refuseDamaged(kernel);
    const StringRef type = parameter->getString("type").value_or("");
    const StringRef name = parameter->getString("name").value_or("");
    stream << comma << type << (type.ends_with("*") || name.empty() ? "" : " ")
           << name;
  }
  return Error::success();
}

static Error readContainer(Kernel &kernel, StringRef bytes, size_t index) {
  const auto result = asc_container::read(bytes.data(), bytes.size());
  const auto *container = std::get_if<asc_container::Container>(&result);
  if (!container)
    return refuse(kernel, "its Ascend image " + std::get<std::string>(result));
  if (index >= container->kernels.size())
    return refuseDamaged(kernel);
  kernel.kind = container->kind;
  kernel.binary = container->binary;
  kernel.symbol = container->kernels[index].symbol;
  kernel.targets.push_back("ascend ('" + kernel.symbol + "' in " +
                           std::to_string(kernel.binary.size()) + " bytes)");
  return Error::success();
}

static Error readImages(Kernel &kernel, const Memory &memory, uint64_t address,
                        uint32_t count) {
  using asc_abi::Image;
  int cubes = 0, vectors = 0;
  for (; count != 0; --count, address += sizeof(Image)) {
    Expected<Image> image = memory.read<Image>(address);
    if (!image)
      return image.takeError();
    kernel.architecture = image->architecture;
    kernel.automaticBytes =
        std::max(kernel.automaticBytes, image->automaticBytes);
    kernel.localBytes =
        std::max({kernel.localBytes, kernel.automaticBytes, image->localBytes});
    if (image->target == asc_abi::Target::Ascend)
      return readContainer(
          kernel,
          memory.getRest(memory.follow(address + offsetof(Image, entry))),
          static_cast<size_t>(image->isa));
    const char *isa = asc_abi::getName(image->isa);
    if (image->target != asc_abi::Target::Cpu || !isa)
      return refuseDamaged(kernel);
    kernel.targets = {std::string("cpu (") + isa + ")"};
    ++(image->coreKind == asc_abi::CoreKind::Cube ? cubes : vectors);
  }
  static constexpr const char *kWithCube[] = {"cube", "mix_1_1", "mix"};
  if (vectors > 2 || cubes + vectors == 0)
    return refuseDamaged(kernel);
  kernel.kind = cubes == 0 ? "vector" : kWithCube[vectors];
  return Error::success();
}

static Error readKernel(Kernel &kernel, const Memory &memory,
                        uint64_t address) {
  using Descriptor = asc_abi::Kernel;
  Expected<Descriptor> descriptor = memory.read<Descriptor>(address);
  if (!descriptor)
    return descriptor.takeError();
  kernel.name = memory.getString(address + offsetof(Descriptor, name));
  if (descriptor->version != asc_abi::kVersion)
    return refuse(kernel, "it was built for version " +
                              Twine(descriptor->version) +
                              " of the runtime, but this is version " +
                              Twine(asc_abi::kVersion) + "; rebuild it");
  if (Error error = readSignature(
          kernel, memory.getString(address + offsetof(Descriptor, signature))))
    return error;
  return readImages(kernel, memory,
                    memory.follow(address + offsetof(Descriptor, images)),
                    descriptor->imageCount);
}

Expected<std::vector<Kernel>> asc_objdump::findKernels(const Memory &memory) {
  std::vector<Kernel> kernels;
  for (const Memory::Section &section : memory.getSections("asc_kernels"))
    for (size_t offset = 0; offset < section.bytes.size();
         offset += sizeof(asc_abi::Kernel))
      if (Error error = readKernel(kernels.emplace_back(), memory,
                                   section.address + offset))
        return std::move(error);
  return kernels;
}
