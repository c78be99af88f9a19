// What no kernel can ask of other cores.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void flags(int mode) {
  // expected-error@+1 {{'cross_core_set_flag' takes mode 0, 1 or 2, not 4}}
  cross_core_set_flag(1, 4, PipeID::PIPE_MTE3);
  // expected-error@+1 {{'cross_core_set_flag' takes PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX, not PIPE_S}}
  cross_core_set_flag(1, 0, PipeID::PIPE_S);
  // expected-error@+1 {{the 'mode_id' of 'cross_core_set_flag' must be a compile-time constant}}
  cross_core_set_flag(1, mode, PipeID::PIPE_V);
}
