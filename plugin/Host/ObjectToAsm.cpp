//===- ObjectToAsm.cpp - An object file as assembly -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Host/ObjectToAsm.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/xxhash.h"

#include <map>

using namespace asc_plugin;
using namespace llvm;
using namespace llvm::object;

/// Whether the runtime or the C and C++ libraries are sure to define `name`.
static bool isProvided(StringRef name) {
  if (name.starts_with("asc_rt_") || name.starts_with("__trunc") ||
      name.starts_with("__extend") ||
      is_contained({"memcpy", "memmove", "memset", "_GLOBAL_OFFSET_TABLE_"},
                   name))
    return true;
  // What an instruction set before x86-64-v3 leaves to the library.
  name.consume_back("f");
  return is_contained({"ceil", "floor", "fma", "fmax", "fmin", "nearbyint",
                       "rint", "round", "roundeven", "trunc"},
                      name);
}

static bool isWanted(const ELFSectionRef &section, StringRef name) {
  if (section.getFlags() & ELF::SHF_ALLOC)
    return true;
  // An index of names would claim to cover the host's code too.
  return name.starts_with(".debug_") && name != ".debug_names";
}

namespace {

class Transcriber {
public:
  Transcriber(const ELFObjectFileBase &object, StringRef suffix,
              raw_ostream &out)
      : object(object), suffix(suffix), out(out) {}

  Error run();

private:
  /// What to write at offsets of a section.
  using Marks = std::map<uint64_t, std::string>;

  std::string getLabel(const SectionRef &section, uint64_t offset);
  void addSymbol(const ELFSymbolRef &symbol);
  Error addRelocation(const SectionRef &section,
                      const ELFRelocationRef &relocation);
  void writeDirective(const ELFSectionRef &section, StringRef name);
  void writeSection(const ELFSectionRef &section, StringRef name);

  const ELFObjectFileBase &object;
  StringRef suffix;
  raw_ostream &out;
  /// By the index of the section.
  std::map<uint64_t, Marks> labels, symbols;
  std::map<uint64_t, std::string> relocations;
};

} // namespace

std::string Transcriber::getLabel(const SectionRef &section, uint64_t offset) {
  std::string label =
      (".Lasc" + suffix + "." + Twine(section.getIndex()) + "." + Twine(offset))
          .str();
  labels[section.getIndex()][offset] = label + ":\n";
  return label;
}

/// Names functions, for the host to refer to and for debuggers and profilers.
void Transcriber::addSymbol(const ELFSymbolRef &symbol) {
  if (symbol.getELFType() != ELF::STT_FUNC)
    return;
  const std::string name =
      ("\"" + cantFail(symbol.getName()) + suffix + "\"").str();
  raw_string_ostream text(symbols[cantFail(symbol.getSection())->getIndex()]
                                 [cantFail(symbol.getValue())]);
  // Another object may hold the very same code.
  if (symbol.getBinding() != ELF::STB_LOCAL)
    text << ".weak " << name << "\n.hidden " << name << "\n";
  text << ".type " << name << ",@function\n.size " << name << ","
       << symbol.getSize() << "\n"
       << name << ":\n";
}

Error Transcriber::addRelocation(const SectionRef &section,
                                 const ELFRelocationRef &relocation) {
  const SymbolRef symbol = *relocation.getSymbol();
  const section_iterator home = cantFail(symbol.getSection());
  int64_t addend = cantFail(relocation.getAddend());
  std::string target = cantFail(symbol.getName()).str();
  if (home != object.section_end()) {
    uint64_t offset = cantFail(symbol.getValue());
    // The linker moves each string by itself, so each needs its own label.
    if (cantFail(home->getName()).starts_with(".debug_"))
      offset += std::exchange(addend, 0);
    target = getLabel(*home, offset);
  } else if (!isProvided(target)) {
    return createStringError("kernels cannot use '" + target +
                             "', which their compiled code turns out to need");
  }

  SmallString<32> type;
  relocation.getTypeName(type);
  raw_string_ostream(relocations[section.getIndex()])
      << ".reloc " << getLabel(section, 0) << "+" << relocation.getOffset()
      << "," << type << "," << target << (addend < 0 ? "" : "+") << addend
      << "\n";
  return Error::success();
}

void Transcriber::writeDirective(const ELFSectionRef &section, StringRef name) {
  const uint64_t flags = section.getFlags();
  out << ".pushsection ";
  if (name == ".eh_frame")
    out << name << ",\"a\","
        << (object.getArch() == Triple::x86_64 ? "@unwind" : "@progbits");
  else if (flags & ELF::SHF_EXECINSTR)
    out << ".text.asc,\"ax\",@progbits";
  else if (flags & ELF::SHF_WRITE)
    out << ".data.rel.ro.asc,\"aw\",@progbits";
  else if (flags & ELF::SHF_ALLOC)
    out << ".rodata.asc,\"a\",@progbits";
  else // Apart from the host's sections, whose own data must start at 0.
    out << name
        << (flags & ELF::SHF_STRINGS ? ",\"MS\",@progbits,1"
                                     : ",\"\",@progbits")
        << ",unique,1000000";
  out << "\n";
  // Padding would end the list of frames.
  if (name != ".eh_frame")
    out << ".balign " << section.getAlignment().value() << "\n";
}

void Transcriber::writeSection(const ELFSectionRef &section, StringRef name) {
  writeDirective(section, name);
  const StringRef contents = cantFail(section.getContents());
  uint64_t written = 0;
  const auto writeUpTo = [&](uint64_t offset) {
    if (offset == written)
      return;
    out << ".ascii \"";
    out.write_escaped(contents.slice(written, offset)) << "\"\n";
    written = offset;
  };

  Marks marks = std::move(symbols[section.getIndex()]);
  for (const auto &[offset, label] : labels[section.getIndex()])
    marks[offset] += label;
  for (const auto &[offset, text] : marks) {
    writeUpTo(offset);
    out << text;
  }
  writeUpTo(contents.size());
  out << relocations[section.getIndex()] << ".popsection\n";
}

Error Transcriber::run() {
  for (const ELFSymbolRef &symbol : object.symbols())
    addSymbol(symbol);
  for (const SectionRef &section : object.sections()) {
    const section_iterator target = cantFail(section.getRelocatedSection());
    if (target != object.section_end())
      for (const ELFRelocationRef relocation : section.relocations())
        if (Error error = addRelocation(*target, relocation))
          return error;
  }

  // Link-time optimisation joins the assembly of many files into one.
  out << ".ifndef .Lasc" << suffix << "\n.set .Lasc" << suffix << ",1\n";
  for (const ELFSectionRef section : object.sections())
    if (const StringRef name = cantFail(section.getName());
        isWanted(section, name))
      writeSection(section, name);
  out << ".endif\n";
  return Error::success();
}

Expected<EmbeddedObject> asc_plugin::transcribeObject(StringRef bytes) {
  const std::unique_ptr<ObjectFile> object = cantFail(
      ObjectFile::createELFObjectFile(MemoryBufferRef(bytes, "kernels")));
  EmbeddedObject result;
  result.suffix = "." + std::to_string(xxh3_64bits(bytes));
  raw_string_ostream out(result.assembly);
  if (Error error =
          Transcriber(cast<ELFObjectFileBase>(*object), result.suffix, out)
              .run())
    return std::move(error);
  return result;
}
