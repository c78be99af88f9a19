// A file with a byte order mark, CRLF and Chinese, in UTF-8 and in GBK, keeps
// its lines in both parses.
// RUN: printf '\357\273\277' > %t.算子.ASC
// RUN: sed 's/$/\r/' %s >> %t.算子.ASC
// RUN: printf '// \313\343\327\323\r\n' >> %t.算子.ASC
// RUN: %asc_checked -Wall -Wextra -Werror %t.算子.ASC -o %t
// RUN: %t 2>&1 | FileCheck %s

#include "kernel_operator.h"

// 两种核都执行。
__global__ __mix__(1, 1) void greet(int count) {
#ifdef __DAV_C220_CUBE__
  AscendC::printf("你好 %d\n", count);
  // CHECK: 你好 1
  // CHECK: 算子.ASC:[[@LINE+1]]:{{.*}}太少
  ascendc_assert(count > 1, "太少");
#else
  (void)count;
#endif
}

// clang-format off
#define LAUNCH(kernel, count) \
  kernel<<<1, /* 保留 */ nullptr, \
           nullptr>>>(count)

int main() { LAUNCH(greet, 1); }
