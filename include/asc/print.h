//===- print.h - Formatted text from a kernel -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// After `using namespace asc`, a plain `printf("%d", 1)` picks asc::printf and
// a plain `printf("1")` picks C's, in host code and kernels alike. So the two
// must agree: in host code both are C's, and in a kernel the plugin turns both
// into the op `asc.printf`.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PRINT_H
#define ASC_PRINT_H

#include "core.h"

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
#define ASC_DUMP_IS_OFF
/// Tells the plugin, which under -save-temps sees no macros.
struct AscDumpIsOff;
#endif

namespace asc {
namespace detail {

/// What passing a `T` through `...` would hide: whether it is a signed (`i`) or
/// unsigned (`u`) integer, a float (`f`), a string (`s`), another pointer
/// (`p`), or nothing that the device prints (`?`).
template <class T>
constexpr char printKind() {
  if constexpr (std::is_enum_v<T>)
    return printKind<std::underlying_type_t<T>>();
  else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8)
    return isSigned<T> ? 'i' : 'u';
  else if constexpr (std::is_same_v<T, char *> ||
                     std::is_same_v<T, const char *>)
    return 's';
  else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
    return 'p';
  else
    return isElement<T> && sizeof(T) <= 4 ? 'f' : '?';
}

template <class... Values>
inline constexpr char printKinds[] = {printKind<Values>()..., '\0'};

/// In a kernel the plugin replaces each call: by `asc.printf`, or if there is a
/// `failed` condition by `asc.fail_assertion`. Only host code runs the body.
inline int printFormatted(const char * /*failed*/, const char * /*kinds*/,
                          const char *format, ...) {
  __builtin_va_list values;
  __builtin_va_start(values, format);
  const int length = __builtin_vprintf(format, values);
  __builtin_va_end(values);
  return length;
}

template <class... Values>
ASC_BUILTIN void failAssertion(const char *condition, const char *format,
                               Values... values) {
  printFormatted(condition, printKinds<Values...>, format, values...);
  // Never reached. It makes a use in host code an error, as of any builtin.
  trap();
}

} // namespace detail

/// Prints `[AIV Block i/n] ` and then `values` by `format`, a literal that is
/// checked against them. It has `%d %i %u %x %X` for integers, `%f %F` for
/// `float`, `half` and `bfloat16`, `%s`, `%p` and `%%`, but no flags, widths or
/// precisions. Returns 0. In host code it is C's `printf`.
template <class... Values>
int printf(const char *format, Values... values) {
  return detail::printFormatted(nullptr, detail::printKinds<Values...>, format,
                                values...);
}

} // namespace asc

// In C++17, -Wpedantic would warn of each assertion without a format.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wvariadic-macro-arguments-omitted"
#else
#pragma GCC system_header
#endif

/// `ASC_ASSERT(condition, format, values...)` faults unless `condition` holds,
/// with a message as `asc::printf` formats it. Under `NDEBUG` or
/// `ASCENDC_DUMP=0` it evaluates nothing.
#if defined(NDEBUG) || defined(ASC_DUMP_IS_OFF)
#define ASC_ASSERT(condition, ...)                                             \
  ASC_ASSERT_IF(false, condition, "", __VA_ARGS__)
#else
#define ASC_ASSERT(condition, ...)                                             \
  ASC_ASSERT_IF(true, condition, #condition, __VA_ARGS__)
#endif

#define ASC_ASSERT_IF(isOn, condition, text, ...)                              \
  (!(isOn) || static_cast<bool>(condition)                                     \
       ? void()                                                                \
       : ::asc::detail::failAssertion(text, "" __VA_ARGS__))

#endif // ASC_PRINT_H
