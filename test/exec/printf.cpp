// printf means the same in a kernel however it is spelled, and stays C's printf
// in host code.
//
// RUN: %asc_cxx -O0 -Wall -Wextra -Wpedantic -Werror %s -o %t
// RUN: env ASC_THREADS=4 %t | FileCheck %s --match-full-lines --strict-whitespace --check-prefixes=CHECK,ON
// RUN: %asc_cxx -O2 -DASCENDC_DUMP=0 -Wall -Wextra -Werror %s -o %t.off
// RUN: %t.off | FileCheck %s --match-full-lines --implicit-check-not=AIV
// RUN: %asc_checked %s -o %t.checked
// RUN: env ASC_THREADS=4 %t.checked | FileCheck %s --match-full-lines --strict-whitespace --check-prefixes=CHECK,ON
// RUN: %asc_device %s -o %t.device
// RUN: %on_device ASC_THREADS=4 %t.device | FileCheck %s --match-full-lines --strict-whitespace --check-prefixes=CHECK,ON

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

enum class Small : int8_t { MinusThree = -3 };

[[asc::kernel]] void numbers(int32_t minusTwo, float *pointer) {
  // ON:[AIV Block 0/1] fffffffffffffffe 0.099976
  asc::printf("%x %f\n", minusTwo, half(0.1));
  // ON-NEXT:[AIV Block 0/1] FFFFFFFE 4294967294 18446744073709551614 -2
  printf("%X %d %u %i\n", uint32_t(minusTwo), uint32_t(minusTwo), minusTwo,
         int8_t(minusTwo));
  // ON-NEXT:[AIV Block 0/1] -9223372036854775808 18446744073709551615 254 1 -3
  printf("%ld %llu %lld %d %d\n", INT64_MIN, UINT64_MAX, uint8_t(minusTwo),
         true, Small::MinusThree);
  // ON-NEXT:[AIV Block 0/1] -2.000000 1.500000 inf 340282346638528859811704183484516925440.000000
  printf("%f %F %f %f\n", bfloat16(minusTwo), 1.5f, __builtin_inff(),
         __FLT_MAX__);
  // ON-NEXT:[AIV Block 0/1] 0x1240 0x0 0x40 100%d
  printf("%p %p %p 100%%d\n", pointer, nullptr, uint64_t{64});
}

static void say(const char *format, int value) { printf(format, value); }

[[asc::kernel]] void strings(int which, const char *fromHost) {
  static constexpr const char *kNames[] = {"zero", "one", "two"};
#ifdef ON_DEVICE
  const char *local = which == 1 ? "b" : "";
#else
  const char local[] = {char('a' + which), '\0'};
#endif
  // ON-NEXT:[AIV Block 0/1] a=%d %s||host %n end
  printf("%s=%s|%s|%s end\n", "a", "%d %s", "", fromHost);
  // ON-NEXT:[AIV Block 0/1] one odd b
  printf("%s %s %s\n", kNames[which], which % 2 ? "odd" : "even", local);
  // ON-NEXT:[AIV Block 0/1] second 1
  printf(which == 0   ? "first %d\n"
         : which == 1 ? "second %d\n"
                      : "%d\n",
         which);
  // ON-NEXT:[AIV Block 0/1] through a helper 1
  say("through a helper %d\n", which);
  // ON-NEXT:[AIV Block 0/1] no[AIV Block 0/1] [AIV Block 0/1] newline
  asc::printf("no");
  asc::printf("");
  asc::printf("newline\n");
}

[[asc::kernel]] void fromC(int value, float real) {
  // ON-NEXT:[AIV Block 0/1] plain 5%
  printf("plain 5%%\n");
  // ON-NEXT:[AIV Block 0/1] % -1 4294967295 0.250000 1.500000 text
  std::printf("%% %d %u %f %f %s\n", value, unsigned(value), real, 1.5f,
              "text");
  // ON-NEXT:[AIV Block 0/1] %d is no conversion
  puts("%d is no conversion");
}

[[asc::kernel]] void ordered(int64_t faulting) {
  for (int line = 0; line < 2; ++line)
    printf("line %d\n", line);
  if (get_block_idx() == faulting)
    trap();
}

[[asc::kernel]] void echo(const char *text) { printf("%s\n", text); }

int main() {
  launch(numbers, 1, -2, reinterpret_cast<float *>(0x1240));
  launch(strings, 1, 1, "host %n");
  launch(fromC, 1, -1, 0.25f);

  // ON-NEXT:[AIV Block 0/40] line 0
  // ON-NEXT:[AIV Block 0/40] line 1
  // ON-NEXT:[AIV Block 1/40] line 0
  // ON-NEXT:[AIV Block 1/40] line 1
  // ON-NEXT:[AIV Block 2/40] line 0
  // ON-NEXT:[AIV Block 2/40] line 1
  // CHECK:{{(.* code 507035 .*: )?}}kernel 'ordered', block 2: {{.*}}printf.cpp:{{[0-9:]+}} trap
  printf("%s\n", try_launch(ordered, 40, 2)->what());

  // ON-NEXT:{{.*}}bad argument: the string for '%s' is null
  if (const auto error = try_launch(echo, 1, nullptr))
    puts(error->what());

  // CHECK-NEXT:host  1.50|007|x|3|2.5|ab
  const int length = printf("host %5.2f|%03d|%c|%zu|%Lg|%.*s\n", 1.5, 7, 'x',
                            size_t{3}, 2.5L, 2, "abc");
  // CHECK-NEXT:26
  asc::printf("%d\n", length);
}
