// What a vector kernel cannot ask of other cores.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void flags(int mode) {
  // expected-error@+1 {{'cross_core_set_flag' takes only mode 0 in a vector kernel, not 2}}
  cross_core_set_flag(1, 2, PipeID::PIPE_MTE3);
  // expected-error@+1 {{'cross_core_set_flag' takes PIPE_V, PIPE_MTE2 or PIPE_MTE3 on a vector core, not PIPE_S}}
  cross_core_set_flag(1, 0, PipeID::PIPE_S);
  // expected-error@+1 {{the 'mode_id' of 'cross_core_set_flag' must be a compile-time constant}}
  cross_core_set_flag(1, mode, PipeID::PIPE_V);
}
