//===- Settings.cpp - What the environment asks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Settings.h"

#include "Check/Options.h"
#include "Support/Environment.h"
#include "Support/Failure.h"
#include "Support/LazyStatic.h"
#include "asc/abi/chip_names.h"

#include <algorithm>
#include <charconv>
#include <sched.h>
#include <string>
#include <string_view>
#include <thread>
#include <unistd.h>

using namespace asc_runtime;

constexpr int kMaxThreads = 1024;

/// Those that this process may use.
static int countCpus() {
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof(allowed), &allowed) == 0)
    return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

static int readThreads() {
  const std::string_view text = getVariable("ASC_THREADS");
  if (text.empty())
    return countCpus();
  int threads = 0;
  const char *end = text.data() + text.size();
  const auto [parsed, error] = std::from_chars(text.data(), end, threads);
  if (error != std::errc() || parsed != end || threads < 1 ||
      threads > kMaxThreads)
    fail("ASC_THREADS is '", text, "', but must be a number from 1 to ",
         kMaxThreads);
  return threads;
}

static std::optional<asc_abi::Target> readDevice() {
  const std::string_view text = getVariable("ASC_DEVICE");
  if (text.empty())
    return std::nullopt;
  if (text == "cpu")
    return asc_abi::Target::Cpu;
  if (text == "ascend")
    return asc_abi::Target::Ascend;
  fail("ASC_DEVICE is '", text, "', but must be 'cpu' or 'ascend'");
}

static const asc_abi::Chip *readChip() {
  const std::string text(getVariable("ASC_CHIP"));
  const asc_abi::Chip *chip = asc_abi::findChip(text);
  if (!chip && !text.empty())
    fail("ASC_CHIP is '", text, "', but must be one of ", asc_abi::listChips());
  return chip;
}

static bool readPrintsAtOnce() {
  const std::string_view text = getVariable("ASC_PRINT");
  if (!text.empty() && text != "ordered" && text != "immediate")
    fail("ASC_PRINT is '", text, "', but must be 'ordered' or 'immediate'");
  return text == "immediate";
}

static std::string_view readTrace() {
  const std::string_view text = getVariable("ASC_TRACE");
  return text.empty() ? std::string_view() : *new std::string(text);
}

const Settings &asc_runtime::getSettings() {
  static LazyStatic<Settings> settings;
  return settings.get([] {
    // A bad option is to fail the first call, and not a block that meets it.
    getCheckOptions();
    return new Settings{readThreads(), readDevice(), readChip(), readTrace(),
                        readPrintsAtOnce()};
  });
}
