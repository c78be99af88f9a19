//===- ToolkitFiles.cpp - Tells one toolkit from another ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Ascend/Toolkit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace asc_plugin;
using namespace llvm;

std::vector<std::string> Toolkit::getPrograms() const {
  const std::string compiler = getCompileCommand({}).front();
  return {compiler, (sys::path::parent_path(compiler) + "/ld.lld").str()};
}

/// The real path of a file, its size and its time; nothing for a directory.
static std::string getStamp(const std::string &path) {
  sys::fs::file_status status;
  SmallString<128> real;
  if (sys::fs::status(path, status) || sys::fs::is_directory(status) ||
      sys::fs::real_path(path, real))
    return {};
  return formatv("{0} {1} {2}", real, status.getSize(),
                 status.getLastModificationTime().time_since_epoch().count());
}

uint64_t Toolkit::getFingerprint() const {
  std::set<std::string> stamps;
  for (const std::string &program : getPrograms())
    stamps.insert(getStamp(program));
  // The directories of headers lie in each other, and link to each other.
  std::set<sys::fs::UniqueID> seen;
  for (StringRef word : getCompileCommand({})) {
    if (word.starts_with(home))
      stamps.insert(getStamp(word.str()));
    if (!word.consume_front("-I"))
      continue;
    std::error_code error;
    for (sys::fs::recursive_directory_iterator entry(word, error), end;
         entry != end; entry.increment(error)) {
      sys::fs::UniqueID id;
      if (!sys::fs::getUniqueID(entry->path(), id) && seen.insert(id).second)
        stamps.insert(getStamp(entry->path()));
      else
        entry.no_push();
    }
  }
  return xxh3_64bits(join(stamps, "\n"));
}
