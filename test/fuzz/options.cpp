// The plugin's options make sense together, or an error names one of them.
// RUN: llvm-config --cppflags --ldflags --libs > %t.flags
// RUN: %build_fuzzer -fno-rtti %checkout/plugin/Options.cpp \
// RUN:   %checkout/lowering/CPU/Isa.cpp @%t.flags
// RUN: %fuzz

#include "plugin/Options.h"
#include "Inputs/Words.h"

using asc_plugin::Options;

constexpr const char *kPieces[] = {
    "=",     ",",       "target=",  "cpu",           "ascend",
    "check", "lenient", "help",     "no-fuse",       "auto-sync",
    "on",    "off",     "cpu-isa=", "x86-64",        "-v4",
    "neon",  "native",  "save=",    "emit-ascendc=", "cce-auto-sync="};

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FuzzedDataProvider input(data, size);
  const llvm::Triple triple(input.ConsumeBool() ? "aarch64-linux-gnu"
                                                : "x86_64-linux-gnu");
  const std::vector<std::string> words = makeWords(input, kPieces);
  llvm::Expected<Options> options = Options::parse(words, triple);
  if (!options) {
    const std::string message = toString(options.takeError());
    assert(llvm::any_of(words, [&](llvm::StringRef word) {
      return llvm::StringRef(message).contains(
          ("'-fplugin-arg-asc-" + word.split('=').first).str());
    }));
    return 0;
  }
  assert(options->forCpu || (options->forAscend && !options->check));
  assert(!options->cpuIsa ||
         (*options->cpuIsa == asc_abi::CpuIsa::Neon) == triple.isAArch64());
  return 0;
}
