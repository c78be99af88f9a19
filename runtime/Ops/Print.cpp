//===- Print.cpp - The text of printf, dumps and time stamps --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "asc/abi/debug.h"
#include "asc/abi/ops.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <iterator>

using namespace asc_runtime;
using asc_abi::ElementType;

/// The most cells that the shape of a dump may have.
constexpr int64_t kMaxCells = int64_t{1} << 24;
/// A dump without a shape breaks its line after each multiple of this index.
constexpr int64_t kLineLength = 30;

template <typename T>
static T load(const void *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

/// Unlike the C library, `to_chars` ignores the program's locale.
template <typename Number, typename... Style>
static std::string spell(Number number, Style... style) {
  char digits[64];
  return {digits,
          std::to_chars(digits, std::end(digits), number, style...).ptr};
}

static std::string spellFloat(float number) {
  return spell(number, std::chars_format::fixed, 6);
}

static std::string spellHexFloat(double number) {
  std::string text = spell(number, std::chars_format::hex);
  return std::isfinite(number) ? text.insert(text[0] == '-' ? 1 : 0, "0x")
                               : text;
}

static std::string toUpper(std::string text) {
  for (char &letter : text)
    if (letter >= 'a' && letter <= 'z')
      letter = static_cast<char>(letter - 'a' + 'A');
  return text;
}

static std::string convert(Site site, char letter, const int64_t &word) {
  const auto bits = static_cast<uint64_t>(word);
  switch (letter) {
  case 'u':
    return spell(bits);
  case 'x':
    return spell(bits, 16);
  case 'X':
  case 'E':
  case 'G':
  case 'A':
    return toUpper(convert(site, static_cast<char>(letter - 'A' + 'a'), word));
  case 'p':
    return "0x" + spell(bits, 16);
  case 'f':
  case 'F':
    return spellFloat(load<float>(&word));
  case 'e':
    return spell(load<float>(&word), std::chars_format::scientific, 6);
  case 'g':
    return spell(load<float>(&word), std::chars_format::general, 6);
  case 'a':
    return spellHexFloat(load<float>(&word));
  case 's':
    if (word == 0)
      fault(site, FaultKind::BadArgument, "the string for '%s' is null");
    return load<const char *>(&word);
  default:
    return spell(word);
  }
}

static std::string expand(Site site, const char *format,
                          const int64_t *values) {
  std::string text;
  for (; *format; ++format) {
    if (*format != '%' || *++format == '%') {
      text += *format;
      continue;
    }
    format += std::strspn(format, "l");
    text += convert(site, *format, *values++);
  }
  return text;
}

void asc_abi::asc_rt_start_printing(Core *core) {
  CoreState::from(core).mayPrint = true;
}

void asc_abi::asc_rt_printf(Core *core, Site site, const char *format,
                            const int64_t *values) {
  CoreState &self = CoreState::from(core);
  self.print(site,
             (self.kind == CoreKind::Cube ? "[AIC Block " : "[AIV Block ") +
                 spell(self.blockIdx) + "/" +
                 spell(self.blockNum * self.subBlockNum) + "] " +
                 expand(site, format, values));
}

void asc_abi::asc_rt_fault_assertion(Core *core, Site site,
                                     const char *condition, const char *format,
                                     const int64_t *values) {
  std::string message = expand(site, format, values);
  message.erase(message.find_last_not_of('\n') + 1);
  message = concat("assertion failed: ", condition, message.empty() ? "" : ": ",
                   message);
  asc_rt_fault(core, site, message.c_str());
}

namespace {
/// How a dump names and prints the elements of a type.
struct ElementFormat {
  const char *name;
  std::string (*spellAt)(const uint8_t *data, int64_t index);
};
} // namespace

template <typename T>
static std::string spellInteger(const uint8_t *data, int64_t index) {
  return spell(load<T>(data + index * sizeof(T)));
}

template <typename T>
static std::string spellReal(const uint8_t *data, int64_t index) {
  return spellFloat(static_cast<float>(load<T>(data + index * sizeof(T))));
}

static std::string spellBool(const uint8_t *data, int64_t index) {
  return data[index] ? "1" : "0";
}

static std::string spellBFloat16(const uint8_t *data, int64_t index) {
  const uint32_t bits = uint32_t{load<uint16_t>(data + index * 2)} << 16;
  return spellFloat(load<float>(&bits));
}

static ElementFormat getFormat(Site site, ElementType type) {
  switch (type) {
  case ElementType::Bool:
    return {"bool", spellBool};
  case ElementType::Int8:
    return {"int8", spellInteger<int8_t>};
  case ElementType::UInt8:
    return {"uint8", spellInteger<uint8_t>};
  case ElementType::Int16:
    return {"int16", spellInteger<int16_t>};
  case ElementType::UInt16:
    return {"uint16", spellInteger<uint16_t>};
  case ElementType::Int32:
    return {"int32", spellInteger<int32_t>};
  case ElementType::UInt32:
    return {"uint32", spellInteger<uint32_t>};
  case ElementType::Int64:
    return {"int64", spellInteger<int64_t>};
  case ElementType::UInt64:
    return {"uint64", spellInteger<uint64_t>};
  case ElementType::Half:
    return {"float16", spellReal<_Float16>};
  case ElementType::BFloat16:
    return {"bfloat16", spellBFloat16};
  case ElementType::Float:
    return {"float32", spellReal<float>};
  default:
    fault(site, FaultKind::BadArgument, "a dump cannot have this element type");
  }
}

namespace {

/// The elements that a dump shows.
struct Elements {
  std::string formatFlat() const;
  std::string formatShaped(Site site, const int64_t *extents,
                           int64_t rank) const;
  void appendNested(std::string &text, const int64_t *extents, int64_t rank,
                    int64_t &next) const;

  ElementFormat format;
  const uint8_t *data;
  int64_t count;
};

} // namespace

std::string Elements::formatFlat() const {
  std::string text = "[";
  for (int64_t index = 0; index + 1 < count; ++index) {
    text += format.spellAt(data, index);
    text += index > 0 && index % kLineLength == 0 ? ", \n" : ", ";
  }
  return text + format.spellAt(data, count - 1) + "]";
}

void Elements::appendNested(std::string &text, const int64_t *extents,
                            int64_t rank, int64_t &next) const {
  if (rank == 0) {
    text += next < count ? format.spellAt(data, next++) : "-";
    return;
  }
  text += '[';
  for (int64_t index = 0; index < *extents; ++index) {
    if (index > 0)
      text += rank == 1 ? "," : ",\n";
    appendNested(text, extents + 1, rank - 1, next);
  }
  text += ']';
}

std::string Elements::formatShaped(Site site, const int64_t *extents,
                                   int64_t rank) const {
  std::string shape;
  int64_t cells = 1;
  for (int64_t axis = 0; axis < rank; ++axis) {
    checkRange(site, "an extent of a dump's shape", extents[axis], 1,
               kMaxCells);
    cells *= extents[axis];
    checkRange(site, "the size of a dump's shape", cells, 1, kMaxCells);
    shape += (axis > 0 ? ", " : "") + spell(extents[axis]);
  }

  std::string text;
  if (cells != count)
    text = concat("shape is [", shape, "], dumpSize is ", count, ", ",
                  cells > count ? "data is not enough.\n"
                                : "dumpSize is greater than shapeSize.\n");
  int64_t next = 0;
  appendNested(text, extents, rank, next);
  return text;
}

void asc_abi::asc_rt_dump_tensor(Core *core, Site site, ElementType type,
                                 const uint8_t *data, int64_t place,
                                 int64_t desc, int64_t count, int64_t rank,
                                 const int64_t *extents) {
  if (count == 0)
    return;
  const Elements elements{getFormat(site, type), data, count};
  const MemoryInfo *memory = place != 0 ? &kMemories[place - 1] : nullptr;
  const auto address =
      static_cast<uint32_t>(memory ? data - core->ub - memory->start
                                   : reinterpret_cast<intptr_t>(data));
  CoreState::from(core).print(
      site, concat("DumpTensor: desc=", desc, ", addr=0x", spell(address, 16),
                   ", data_type=", elements.format.name, ", position=",
                   memory ? memory->name : "GM", ", dump_size=", count, "\n",
                   rank == 0 ? elements.formatFlat()
                             : elements.formatShaped(site, extents, rank),
                   "\n"));
}

static int64_t toTicks(DebugState::Clock::time_point time) {
  using Ticks = std::chrono::duration<int64_t, std::ratio<1, 50'000'000>>;
  return std::chrono::duration_cast<Ticks>(time.time_since_epoch()).count();
}

static int64_t toProgramCounter(const void *address) {
  return reinterpret_cast<intptr_t>(address) & ((int64_t{1} << 48) - 1);
}

int64_t asc_abi::asc_rt_get_system_cycle(Core *, Site) {
  return toTicks(DebugState::Clock::now());
}

int64_t asc_abi::asc_rt_get_program_counter(Core *, Site) {
  return toProgramCounter(__builtin_return_address(0));
}

void asc_abi::asc_rt_print_time_stamp(Core *core, Site site, int64_t id) {
  CoreState &state = CoreState::from(core);
  state.print(site,
              concat("descId is ", id, ", rsv is 0, timeStamp is ",
                     toTicks(DebugState::Clock::now()), ", pcPtr is ",
                     toProgramCounter(__builtin_return_address(0)),
                     ", entry is ", toTicks(state.debug.blockStart), ".\n"));
}
