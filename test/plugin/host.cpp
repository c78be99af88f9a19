// Host code launches kernels, and calls neither them nor builtins.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

[[asc::kernel]] void kernel() {}
// expected-error@+1 {{kernel 'kernel' cannot be called; launch it from host code with 'asc::launch'}}
[[asc::kernel]] void caller() { kernel(); }

// expected-error@+1 {{'asc::get_block_idx' can be used only in a kernel, but this is host code}}
inline int64_t block() { return asc::get_block_idx(); }
// expected-note@+1 {{called from 'helper'}}
inline int64_t helper() { return block(); }

// Only a kernel reaches it, though other files could.
int64_t blocks() { return asc::get_block_num(); }
[[asc::kernel]] void count(int64_t *out) { *out = blocks(); }

int main() {
  // expected-error@+1 {{kernel 'kernel' cannot be called; launch it from host code with 'asc::launch'}}
  kernel();
  // expected-note@+1 {{called from 'main'}}
  helper();
  // expected-error@+1 {{'asc::TPipe' can be used only in a kernel, but this is host code}}
  asc::TPipe pipe;
}
