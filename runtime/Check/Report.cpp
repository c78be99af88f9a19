//===- Report.cpp - Tells the whole story of a fault ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Report.h"

#include "Check/Options.h"

#include <cstring>

using namespace asc_runtime;

Report::Report(const char *kernel, const std::string &core, Site site,
               FaultKind kind, std::string summary)
    : kernel(kernel), site(site), kind(kind), summary(std::move(summary)),
      text(concat("AscSanitizer: ", spell(kind), " in kernel '", kernel, "', ",
                  core, "\n")) {}

Report &Report::frames(Site site) {
  const char *frame = site + std::strlen(site) + 1;
  for (int depth = 0; *frame; frame += std::strlen(frame) + 1)
    line("  #", depth++, " ", frame);
  return *this;
}

Report &Report::describe(const char *verb, const AccessRecord &access,
                         const std::string &suffix) {
  const std::string by = access.pipe == PipeId::All
                             ? "a call that drains all pipes"
                             : concat("pipe ", spell(access.pipe));
  return line(verb, " of ", spellBytes(access.bytes), " at ",
              spellAddress(access.info->space, access.start), " by ", by,
              suffix, ":")
      .frames(access.site);
}

Report &Report::access(const AccessRecord &access, const std::string &suffix) {
  if (access.has(asc_abi::kAtomicAccess))
    return describe("Atomic write", access, suffix);
  return describe(access.writes ? "Write" : "Read", access, suffix);
}

Report &Report::previous(const AccessRecord &access,
                         const std::string &suffix) {
  previousSite = access.site;
  if (access.has(asc_abi::kAtomicAccess))
    return describe("Previous atomic write", access, suffix);
  return describe(access.writes ? "Previous write" : "Previous read", access,
                  suffix);
}

bool Report::isSuppressed() const {
  const Suppressions &suppressions = getCheckOptions().suppressions;
  return suppressions.matches(kind, site) ||
         suppressions.matches(kind, previousSite);
}

Fault Report::finishAsFatal() const {
  if (getCheckOptions().haltsOnError && !isSuppressed())
    return finish();
  return Report(*this)
      .line("The kernel cannot go on from here, whatever ASC_OPTIONS says")
      .finish();
}

Fault Report::finish() const {
  Fault fault(site, kind, summary);
  fault.report = concat(text, "SUMMARY: AscSanitizer: ", spell(kind), " ", site,
                        " in ", kernel, "\n");
  return fault;
}

std::string asc_runtime::spellAddress(Space space, int64_t address) {
  if (space == Space::Global)
    return concat("0x", std::hex, address);
  const auto bits = static_cast<uint64_t>(address);
  return concat(getInfo(space).name, address < 0 ? "-0x" : "+0x", std::hex,
                address < 0 ? -bits : bits);
}

static std::string_view dropLastField(std::string_view text) {
  return text.substr(0, text.rfind(':'));
}

std::string_view asc_runtime::dropColumn(Site site) {
  return dropLastField(site);
}

std::string asc_runtime::spellLine(Site site, Site beside) {
  const std::string_view line = dropLastField(site), file = dropLastField(line);
  if (file == line || file != dropLastField(dropLastField(beside)))
    return std::string(line);
  return concat("line ", line.substr(file.size() + 1));
}
