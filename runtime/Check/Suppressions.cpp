//===- Suppressions.cpp - Findings that the user has accepted -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Suppressions.h"

#include "Support/Failure.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

using namespace asc_runtime;

static std::vector<FaultKind> getAllKinds() {
  std::vector<FaultKind> kinds;
  // A watchpoint is no finding of the checker.
  for (int kind = 0; kind < static_cast<int>(FaultKind::Watchpoint); ++kind)
    kinds.push_back(static_cast<FaultKind>(kind));
  return kinds;
}

static std::string hyphenate(std::string_view name) {
  std::string text(name);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == ' ' || c == '_'; },
      '-');
  return text;
}

std::optional<FaultKind> asc_runtime::parseKind(std::string_view name) {
  for (const FaultKind kind : getAllKinds())
    if (hyphenate(name) == hyphenate(spell(kind)))
      return kind;
  return std::nullopt;
}

static std::string_view trim(std::string_view text) {
  constexpr const char *kBlanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

static bool isNumber(std::string_view text) {
  return !text.empty() &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Where the `:line` or `:line:column` at the end of `text` begins.
static size_t findPosition(std::string_view text) {
  for (int field = 0; field < 2; ++field) {
    const size_t colon = text.rfind(':');
    if (colon != std::string_view::npos && isNumber(text.substr(colon + 1)))
      text = text.substr(0, colon);
  }
  return text.size();
}

/// Whether all of `text` matches. Unlike `fnmatch`, this has no other special
/// character than `*`, as brackets are part of names.
static bool matchesWhole(std::string_view pattern, std::string_view text) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos)
    return pattern == text;
  if (text.substr(0, star) != pattern.substr(0, star))
    return false;
  text.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  for (size_t next = 0; (next = pattern.find('*')) != std::string_view::npos;
       pattern.remove_prefix(next + 1)) {
    const size_t found = text.find(pattern.substr(0, next));
    if (found == std::string_view::npos)
      return false;
    text.remove_prefix(found + next);
  }
  return text.size() >= pattern.size() &&
         text.substr(text.size() - pattern.size()) == pattern;
}

static std::vector<FaultKind> parseKinds(std::string_view name,
                                         const std::string &where) {
  if (name == "*")
    return getAllKinds();
  if (name == "race")
    return {FaultKind::PipeRace, FaultKind::CoreRace};
  if (const std::optional<FaultKind> kind = parseKind(name))
    return {*kind};
  std::string known;
  for (const FaultKind kind : getAllKinds())
    known += hyphenate(spell(kind)) + ", ";
  fail(where, ": '", name, "' is no kind of report; the kinds are ", known,
       "race and *");
}

Suppressions::Rule Suppressions::parseRule(std::string_view text,
                                           const std::string &where) {
  const size_t colon = std::min(text.find(':'), text.size() - 1);
  std::string_view pattern = trim(text.substr(colon + 1));
  if (!pattern.empty() && pattern.back() == '$' &&
      findPosition(pattern.substr(0, pattern.size() - 1)) + 1 < pattern.size())
    pattern.remove_suffix(1);
  const size_t position = findPosition(pattern);
  if (position == 0 || pattern.back() == ':')
    fail(where, ": the suppression '", text,
         "' must be 'kind:function', 'kind:file' or 'kind:file:line'");

  Rule rule = {parseKinds(trim(text.substr(0, colon)), where),
               std::string(pattern.substr(0, position)),
               std::string(pattern.substr(position))};
  if (rule.pattern.back() == '$')
    rule.pattern.pop_back();
  else if (rule.position.empty())
    rule.pattern += '*';
  // With a line, 'a.cpp' must not match 'data.cpp'.
  if (pattern.front() == '^')
    rule.pattern.erase(0, 1);
  else if (rule.position.empty() || pattern.front() == '/')
    rule.pattern.insert(0, "*");
  else if (pattern.front() != '*')
    rule.pattern.insert(0, "*/");
  return rule;
}

/// As for the sanitizers, a path may also be relative to the program.
static std::filesystem::path findFile(const std::string &path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::path beside =
      fs::read_symlink("/proc/self/exe", ignored).parent_path() / path;
  if (!fs::exists(path, ignored) && fs::exists(beside, ignored))
    return beside;
  return path;
}

void Suppressions::read(const std::string &path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream file(findFile(path));
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    if (line.rfind(kByteOrderMark, 0) == 0)
      line.erase(0, kByteOrderMark.size());
    const std::string where = concat(path, ":", number);
    if (line.find('\0') != std::string::npos)
      fail(where, ": a file of suppressions must be text in UTF-8");
    const size_t comment = std::min(line.find(" #"), line.find("\t#"));
    const std::string_view text =
        trim(std::string_view(line).substr(0, comment));
    if (!text.empty() && text.front() != '#')
      rules.push_back(parseRule(text, where));
  }
  if (!file.eof())
    fail("ASC_OPTIONS: cannot read the suppressions in '", path,
         "': ", std::strerror(errno));
}

bool Suppressions::Rule::matchesFrame(std::string_view frame) const {
  const size_t end = findPosition(frame);
  const std::string_view place = frame.substr(end);
  if (!position.empty() && place != position &&
      place.substr(0, place.rfind(':')) != position)
    return false;
  // Both the function and the file may have spaces in their names.
  for (size_t space = frame.find(' '); space < end;
       space = frame.find(' ', space + 1)) {
    const std::string_view file = frame.substr(space + 1, end - space - 1);
    if (matchesWhole(pattern, file) ||
        (position.empty() ? matchesWhole(pattern, frame.substr(0, space))
                          : matchesWhole(pattern, concat("/", file))))
      return true;
  }
  return false;
}

bool Suppressions::matches(FaultKind kind, Site site) const {
  if (!site)
    return false;
  for (const Rule &rule : rules) {
    if (std::count(rule.kinds.begin(), rule.kinds.end(), kind) == 0)
      continue;
    for (const char *frame = site + std::strlen(site) + 1; *frame;
         frame += std::strlen(frame) + 1)
      if (rule.matchesFrame(frame))
        return true;
  }
  return false;
}
