//===- Memory.h - An ELF file as it would be loaded -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_OBJDUMP_MEMORY_H
#define ASC_TOOLS_ASC_OBJDUMP_MEMORY_H

#include "llvm/Object/ELF.h"

#include <map>

namespace asc_objdump {

/// The sections of an object, library or program at their addresses, with its
/// pointers relocated. An object's sections get addresses that are made up.
class Memory {
public:
  static llvm::Expected<Memory> load(llvm::StringRef file);

  struct Section {
    uint64_t address;
    llvm::StringRef name, bytes;
  };
  llvm::SmallVector<Section> getSections(llvm::StringRef name) const;

  /// From `address` to the end of its section; empty if it is in none.
  llvm::StringRef getRest(uint64_t address) const;

  /// The value at `address`. Its pointers are of no use; see `follow`.
  template <class T>
  llvm::Expected<T> read(uint64_t address) const {
    const llvm::StringRef bytes = getRest(address);
    if (bytes.size() < sizeof(T))
      return llvm::createStringError("a kernel's descriptor is damaged");
    T value;
    std::memcpy(static_cast<void *>(&value), bytes.data(), sizeof(T));
    return value;
  }

  /// The pointer at `address`.
  uint64_t follow(uint64_t address) const;
  /// The text that the pointer at `address` points to.
  llvm::StringRef getString(uint64_t address) const;

private:
  using File = llvm::object::ELF64LEFile;

  llvm::Error relocate(const File &file, const File::Elf_Shdr &section);

  std::map<uint64_t, Section> sections;
  std::map<uint64_t, uint64_t> pointers;
};

} // namespace asc_objdump

#endif // ASC_TOOLS_ASC_OBJDUMP_MEMORY_H
