//===- Names.cpp - Identifiers for emitted source -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

/// What the emitted source or the vendor's compiler means by these. A name that
/// is a keyword of ISO C++ cannot have come from the user.
static constexpr StringLiteral kReserved[] = {"aicore",
                                              "asm",
                                              "assert",
                                              "block_idx",
                                              "block_num",
                                              "errno",
                                              "g_coreType",
                                              "half",
                                              "likely",
                                              "linux",
                                              "pipe",
                                              "restrict",
                                              "set_ffts_base_addr",
                                              "stderr",
                                              "stdin",
                                              "stdout",
                                              "typeof",
                                              "unix",
                                              "unlikely"};

/// Global names of the C and vendor's headers that LLVM does not know of.
static constexpr StringLiteral kGlobals[] = {
    "AscendC", "asc",   "clock", "div",    "gamma",  "index",  "j0",
    "j1",      "jn",    "link",  "main",   "matmul", "max",    "min",
    "poll",    "raise", "rand",  "random", "select", "signal", "sleep",
    "std",     "sync",  "time",  "wait",   "y0",     "y1",     "yn"};

/// Keeps ASCII letters and digits, with one `_` for each run of anything else.
static std::string sanitize(StringRef text) {
  std::string name;
  for (const char character : text) {
    if (llvm::isAlnum(character))
      name += character;
    else if (!name.empty() && name.back() != '_')
      name += '_';
  }
  // The vendor's loader erases these wherever they are.
  for (size_t at = 0; (at = name.find("_mix_ai", at)) != std::string::npos;)
    name.erase(at + strlen("_mix"), 1);
  return StringRef(name).rtrim('_').str();
}

/// Whether the headers may have a macro or a type of this name.
static bool mayClash(StringRef name) {
  return llvm::is_contained(kReserved, name) || name.ends_with("_t") ||
         name.starts_with("asc_") || llvm::isDigit(name.front()) ||
         (name.size() > 1 && llvm::none_of(name, llvm::isLower));
}

static bool isLibraryFunction(StringRef name) {
  static const llvm::TargetLibraryInfoImpl library(
      llvm::Triple("x86_64-linux-gnu"));
  llvm::LibFunc function;
  return library.getLibFunc(name, function) ||
         llvm::is_contained(kGlobals, name);
}

std::string Names::take(const std::string &name) {
  std::string candidate = name;
  while (!taken.try_emplace(candidate, 1).second)
    candidate = name + (llvm::isDigit(name.back()) ? "_" : "") +
                std::to_string(++taken[name]);
  return candidate;
}

std::string Names::takeLocal(StringRef wanted, StringRef fallback) {
  const std::string name = sanitize(wanted);
  if (name.empty())
    return take(fallback.str());
  // Taking characters away may have left a keyword.
  const bool isChanged = name != wanted;
  return take(mayClash(name) || isChanged || name == "AscendC" ? "my_" + name
                                                               : name);
}

std::string Names::takeGlobal(StringRef wanted) {
  const std::string name = sanitize(wanted);
  const bool isSafe = !name.empty() && !mayClash(name) &&
                      !isLibraryFunction(name) &&
                      (name == wanted || StringRef(name).contains('_'));
  return take(isSafe ? name : "kernel_" + name);
}

StringRef ascend::getBaseName(StringRef qualified) {
  int depth = 0;
  size_t begin = 0, end = qualified.size();
  for (const auto [index, character] : llvm::enumerate(qualified)) {
    if (character == '<' && depth++ == 0)
      end = index;
    depth -= character == '>';
    if (character == ':' && depth == 0) {
      begin = index + 1;
      end = qualified.size();
    }
  }
  return qualified.slice(begin, end);
}
