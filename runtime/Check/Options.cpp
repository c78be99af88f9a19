//===- Options.cpp - What ASC_OPTIONS asks of the checker -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Options.h"

#include "Support/Environment.h"
#include "Support/Failure.h"
#include "Support/LazyStatic.h"

#include <algorithm>

using namespace asc_runtime;

constexpr const char *kSeparators = ":, \t\r\n";

/// Takes the first `count` characters from `text`, or all that it has.
static std::string_view take(std::string_view &text, size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

static std::string_view takeValue(std::string_view &text,
                                  std::string_view name) {
  if (text.empty() || (text.front() != '"' && text.front() != '\''))
    return take(text, text.find_first_of(kSeparators));
  const size_t end = text.find(text.front(), 1);
  if (end == std::string_view::npos)
    fail("ASC_OPTIONS: the value of '", name, "' has no closing quote");
  return take(text, end + 1).substr(1, end - 1);
}

static bool parseBool(std::string_view name, std::string_view value) {
  if (value == "1" || value == "true" || value == "yes")
    return true;
  if (value == "0" || value == "false" || value == "no")
    return false;
  fail("ASC_OPTIONS: '", name, "' is '", value, "', but must be 0 or 1");
}

CheckOptions::CheckOptions(std::string_view text) {
  std::string_view suppressionsPath;
  while (take(text, text.find_first_not_of(kSeparators)), !text.empty()) {
    const std::string_view name =
        take(text, std::min(text.find('='), text.find_first_of(kSeparators)));
    if (take(text, 1) != "=")
      fail("ASC_OPTIONS: '", name, "' must be followed by '=' and a value");
    const std::string_view value = takeValue(text, name);
    if (name == "halt_on_error")
      haltsOnError = parseBool(name, value);
    else if (name == "dirty_malloc")
      dirtiesMalloc = parseBool(name, value);
    else if (name == "report_atomic_order")
      reportsAtomicOrder = parseBool(name, value);
    else if (name == "suppressions")
      suppressionsPath = value;
    else
      fail("ASC_OPTIONS: '", name,
           "' is no option; the options are dirty_malloc, halt_on_error, "
           "report_atomic_order and suppressions");
  }
  if (!suppressionsPath.empty())
    suppressions.read(std::string(suppressionsPath));
}

const CheckOptions &asc_runtime::getCheckOptions() {
  static LazyStatic<CheckOptions> options;
  return options.get(
      [] { return new CheckOptions(getVariable("ASC_OPTIONS")); });
}
