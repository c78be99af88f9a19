// Formats, dumps and core state are checked at the user's line. An error ends
// the compile after its stage, so each stage has a run.
//
// RUN: %asc_verify %s -Wno-format -DSTAGE=1
// RUN: %asc_verify %s -Wno-format -DSTAGE=2
// RUN: %asc_verify %s -Wno-format -DSTAGE=3

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

#if STAGE == 1
[[asc::kernel]] void formats(int number, float real, int *pointer) {
  // expected-error@+1 {{'printf' needs an integer for '%ld', which value 2 is not}}
  printf("%d %ld\n", number, real);
  // expected-error@+1 {{'printf' needs a float, half or bfloat16 for '%f', which value 1 is not}}
  printf("%f\n", number);
  // expected-error@+1 {{'printf' needs a string for '%s', which value 1 is not}}
  printf("%s\n", pointer);
  // expected-error@+1 {{'printf' needs an integer for '%d'}}
  printf("%d\n", "text");
  // expected-error@+1 {{'printf' needs a pointer for '%p'}}
  printf("%p\n", real);
  // expected-error@+1 {{'printf' has no value for '%u'}}
  printf("%d %u\n", number);
  // expected-error@+1 {{'printf' has no value for '%d'}}
  printf("%d\n");
  // expected-error@+1 {{'printf' has no conversion for value 2}}
  printf("%d%%\n", number, number);
  // expected-error@+1 {{'printf' has no conversion '%5.2f'; the device has %d %i %u}}
  printf("%5.2f\n", real);
  // expected-error@+1 {{'printf' has no conversion '%n'}}
  std::printf("%n", pointer);
  // expected-error@+1 {{'printf' has no conversion '%l'}}
  printf("%l", number);
  // expected-error@+1 {{'printf' has no conversion '%'}}
  asc::printf("100%");
  // expected-error@+1 {{'ASC_ASSERT' has no value for '%d'}}
  ASC_ASSERT(number > 0, "%d");
}

[[asc::kernel]] void operands(double *wide, float *real, int index) {
  // expected-error@+1 {{for 'tensor', not double}}
  dump_tensor(GlobalTensor(wide), 0, 1);
  // expected-error@+1 {{'data_cache_preload' takes uint64_t for 'src', not float}}
  data_cache_preload(GlobalTensor(real), 0);
  // expected-error@+1 {{the index of an HCCL context must be a compile-time constant}}
  get_hccl_context(index);
  // expected-error@+1 {{the type of atomic stores must be a compile-time constant}}
  set_store_atomic_config(AtomicDtype(index), AtomicOp::ATOMIC_SUM);
}
#elif STAGE == 2
struct Pair {
  int first, second;
};

[[asc::kernel]] void values(double wide, Pair pair, const char *format) {
  // expected-error@+1 {{a kernel can print only integers, pointers, 'float', 'half' and 'bfloat16'; cast a 'double' to 'float'}}
  printf("%f\n", 1.5);
  // expected-error@+1 {{a kernel can print only}}
  std::printf("%f\n", wide);
  // expected-error@+1 {{a kernel can print only}}
  printf("%d\n", pair);
  // expected-error@+1 {{the format of 'printf' must be a string literal; print other strings with '%s'}}
  printf(format, 1);
}
#else
[[asc::kernel]] void constants() {
  const LocalTensorAuto<float> tensor(16);
  // expected-error@+1 {{'dump_tensor' reads up to byte 68 of 'tensor', which has 64}}
  dump_tensor(tensor, 0, 17);
  // expected-error@+1 {{'dump_tensor' needs 'tensor' aligned to 32 bytes}}
  dump_acc_chk_point(tensor, 0, 4, 1);
  // expected-error@+1 {{'check_local_memory_ia' needs 'end_addr' in [0, 65535], but it is 65536}}
  check_local_memory_ia({0, 0, 65536});
  // expected-error@+1 {{'icache_preload' needs 'pre_fetch_len' in [0, 7], but it is 8}}
  icache_preload(8);
  // expected-error@+1 {{'pop_stack_buffer' takes integers, half or float}}
  pop_stack_buffer<bfloat16>();
  // expected-error@+1 {{'pop_stack_buffer' takes only the positions in UB}}
  pop_stack_buffer<float>(TPosition::A1);
}
#endif
