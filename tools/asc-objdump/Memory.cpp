//===- Memory.cpp - An ELF file as it would be loaded ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/asc-objdump/Memory.h"

#include "llvm/ADT/StringExtras.h"

using namespace asc_objdump;
using namespace llvm;

static uint64_t makeUpAddress(uint64_t sectionIndex) {
  return sectionIndex << 32;
}

Error Memory::relocate(const File &file, const File::Elf_Shdr &section) {
  const bool isObject = file.getHeader().e_type == ELF::ET_REL;
  if (!isObject && (section.sh_flags & ELF::SHF_ALLOC) == 0)
    return Error::success();
  auto table = file.getSection(section.sh_link);
  if (!table)
    return table.takeError();
  auto relocations = file.relas(section);
  if (!relocations)
    return relocations.takeError();
  for (const File::Elf_Rela &relocation : *relocations) {
    auto symbol = file.getRelocationSymbol(relocation, *table);
    if (!symbol)
      return symbol.takeError();
    uint64_t value = relocation.r_addend;
    if (*symbol)
      value += (*symbol)->st_value +
               (isObject ? makeUpAddress((*symbol)->st_shndx) : 0);
    pointers[relocation.r_offset +
             (isObject ? makeUpAddress(section.sh_info) : 0)] = value;
  }
  return Error::success();
}

Expected<Memory> Memory::load(StringRef bytes) {
  Expected<File> file = File::create(bytes);
  if (!file)
    return file.takeError();
  if (file->getHeader().getFileClass() != ELF::ELFCLASS64 || !file->isLE())
    return createStringError("is not for a 64-bit, little-endian host");
  auto headers = file->sections();
  if (!headers)
    return headers.takeError();

  Memory memory;
  for (const auto [index, header] : enumerate(*headers)) {
    if (header.sh_type == ELF::SHT_RELA)
      if (Error error = memory.relocate(*file, header))
        return std::move(error);
    if (header.sh_type != ELF::SHT_PROGBITS || header.sh_size == 0 ||
        (header.sh_flags & ELF::SHF_ALLOC) == 0)
      continue;
    auto name = file->getSectionName(header);
    if (!name)
      return name.takeError();
    auto contents = file->getSectionContents(header);
    if (!contents)
      return contents.takeError();
    const uint64_t address = file->getHeader().e_type == ELF::ET_REL
                                 ? makeUpAddress(index)
                                 : uint64_t{header.sh_addr};
    memory.sections[address] = {address, *name, toStringRef(*contents)};
  }
  return memory;
}

SmallVector<Memory::Section> Memory::getSections(StringRef name) const {
  SmallVector<Section> found;
  for (const Section &section : make_second_range(sections))
    if (section.name == name)
      found.push_back(section);
  return found;
}

StringRef Memory::getRest(uint64_t address) const {
  const auto next = sections.upper_bound(address);
  if (next == sections.begin())
    return "";
  const Section &section = std::prev(next)->second;
  return section.bytes.substr(address - section.address);
}

uint64_t Memory::follow(uint64_t address) const {
  const auto found = pointers.find(address);
  if (found != pointers.end())
    return found->second;
  return expectedToOptional(read<uint64_t>(address)).value_or(0);
}

StringRef Memory::getString(uint64_t address) const {
  return getRest(follow(address)).split('\0').first;
}
