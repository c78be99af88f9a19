//===- asc-objdump.cpp - Lists kernels, and extracts images ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/asc-objdump/Kernels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace asc_objdump;
using namespace llvm;

static cl::OptionCategory category("asc-objdump options");
static cl::list<std::string> inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<object, library or program>"),
                                    cl::cat(category));
static cl::opt<std::string>
    extracted("extract", cl::value_desc("kernel"), cl::cat(category),
              cl::desc("Write the Ascend binary that has this kernel"));
static cl::opt<std::string> output("o", cl::value_desc("file"),
                                   cl::desc("Where --extract writes"),
                                   cl::cat(category));

/// Takes the name of an ELF file, and its kernels.
using Visitor = function_ref<void(StringRef, ArrayRef<Kernel>)>;

static Error visit(StringRef name, MemoryBufferRef file, Visitor visitor);

static Error visitArchive(StringRef name, MemoryBufferRef file,
                          Visitor visitor) {
  auto archive = object::Archive::create(file);
  if (!archive)
    return archive.takeError();
  Error error = Error::success();
  for (const object::Archive::Child &child : (*archive)->children(error)) {
    Expected<MemoryBufferRef> member = child.getMemoryBufferRef();
    if (!member)
      return member.takeError();
    // A member need not be aligned as ELF's structures are.
    const auto copy = MemoryBuffer::getMemBufferCopy(member->getBuffer());
    const StringRef own = member->getBufferIdentifier();
    if (Error problem = visit((name + "(" + own + ")").str(), *copy, visitor))
      return createFileError(own, std::move(problem));
  }
  return error;
}

static Error visit(StringRef name, MemoryBufferRef file, Visitor visitor) {
  const file_magic magic = identify_magic(file.getBuffer());
  if (magic == file_magic::archive)
    return visitArchive(name, file, visitor);
  if (magic == file_magic::bitcode)
    return createStringError("is bitcode for -flto; link it first");
  if (!file.getBuffer().starts_with(ELF::ElfMagic))
    return createStringError("is no ELF object, library or program");
  Expected<Memory> memory = Memory::load(file.getBuffer());
  if (!memory)
    return memory.takeError();
  Expected<std::vector<Kernel>> kernels = findKernels(*memory);
  if (kernels)
    visitor(name, *kernels);
  return kernels.takeError();
}

static Error visitFile(StringRef path, Visitor visitor) {
  const auto file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  Error error = visit(path, **file, visitor);
  return error ? createFileError(path, std::move(error)) : Error::success();
}

static void list(StringRef file, ArrayRef<Kernel> kernels) {
  outs() << file << ": " << kernels.size()
         << (kernels.size() == 1 ? " kernel\n" : " kernels\n");
  for (const Kernel &kernel : kernels)
    outs() << "  " << kernel.name << "(" << kernel.parameters << ")\n"
           << "    kind: " << kernel.kind << "\n"
           << "    targets: " << join(kernel.targets, ", ") << "\n"
           << "    local memory: " << kernel.localBytes << " bytes ("
           << kernel.automaticBytes << " automatic)\n"
           << "    architecture: dav-" << kernel.architecture << "\n";
}

static Error extract() {
  if (output.empty() || inputs.size() != 1)
    return createStringError("--extract needs -o and one file");
  std::optional<std::string> binary;
  bool isAmbiguous = false;
  const auto take = [&](StringRef, ArrayRef<Kernel> kernels) {
    for (const Kernel &kernel : kernels) {
      if (kernel.name != extracted && kernel.symbol != extracted)
        continue;
      isAmbiguous |= binary && *binary != kernel.binary;
      binary = kernel.binary.str();
    }
  };
  if (Error error = visitFile(inputs.front(), take))
    return error;
  if (!binary || binary->empty() || isAmbiguous)
    return createStringError("'" + inputs.front() + "' has " +
                             (!binary ? "no"
                              : isAmbiguous
                                  ? "several binaries with a"
                                  : "no Ascend image, but only CPU code, for") +
                             " kernel '" + extracted + "'");
  return writeToOutput(output, [&](raw_ostream &stream) {
    stream << *binary;
    return Error::success();
  });
}

int main(int argc, char **argv) {
  const InitLLVM init(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Lists the kernels in a file\n");
  bool hasFailed = false;
  const auto report = [&](Error error) {
    if (!error)
      return;
    hasFailed = true;
    WithColor::error(errs(), "asc-objdump")
        << toString(std::move(error)) << "\n";
  };
  if (extracted.getNumOccurrences() != 0)
    report(extract());
  else
    for (const std::string &path : inputs)
      report(visitFile(path, list));
  return hasFailed;
}
