// Loads that the 910B does not have, and bad constants.
//
// RUN: %asc_verify -ferror-limit=0 %s
// RUN: %asc_verify -ferror-limit=0 -DCONSTANTS %s

#include <asc_builtins.h>

using namespace asc;

template <class T>
LocalTensor<T> at(TPosition position) {
  return LocalTensor<T>(position, 0, 1024);
}

constexpr TPosition kA1 = TPosition::A1, kA2 = TPosition::A2,
                    kB2 = TPosition::B2;

// Constants are judged only if all operands are right.
#ifndef CONSTANTS
[[asc::kernel]] void operands() {
  // expected-error@+1 {{for 'dst', 'src', not (L1, L0A)}}
  load_data(at<half>(kA1), at<half>(kA2), {});
  // expected-error@+1 {{'load_data_with_transpose' takes int4b_t only into L0B}}
  load_data_with_transpose(at<int4b_t>(kA2), at<int4b_t>(kA1), {});
  // expected-error@+1 {{'load_data' takes an image of int8_t only into L0A}}
  load_data(at<int8_t>(kB2), at<int8_t>(kA1),
            LoadData3DParamsV2<int8_t>{{}, 4, 4, 32});
  // expected-error@+1 {{for 'dst', not int8_t}}
  init_const_value(at<int8_t>(kA1), {1, 1, 0, 0});
  // expected-error@+1 {{'init_const_value' takes L1, L0A or L0B for 'dst', not UB}}
  init_const_value(at<half>(TPosition::VECIN), {1, 1, 0, 0});
}

[[asc::kernel]] void outOfL1(half *y) {
  // expected-error@+1 {{takes UB for 'src', not L1}}
  data_copy(GlobalTensor(y), at<half>(kA1),
            Nz2NdParamsFull{1, 1, 16, 1, 1, 16, 1});
}
#else
[[asc::kernel]] void otherChips() {
  // expected-error@+1 {{the 910B has no 'load_data' with LoadData2DParamsV2}}
  load_data(at<half>(kA2), at<half>(kA1), LoadData2DParamsV2{});
  // expected-error@+1 {{the 910B has no 'load_data' with LoadData3DParamsV1}}
  load_data(at<half>(kA2), at<half>(kA1), LoadData3DParamsV1<half>{});
  // expected-error@+1 {{with LoadData2dTransposeParamsV2}}
  load_data_with_transpose(at<half>(kB2), at<half>(kA1),
                           LoadData2dTransposeParamsV2{});
}

[[asc::kernel]] void constants(const half *x) {
  // expected-error@+1 {{'repeat_times'}}
  load_data(at<half>(kA2), at<half>(kA1), {0, 256});
  // expected-error@+1 {{'load_data' transposes only from L1}}
  load_data(at<half>(kA2), GlobalTensor(x), {0, 1, 0, 0, 0, true});
  // expected-error@+1 {{'data_copy' needs 'dst_nz_c0_stride' in [1, 16384]}}
  data_copy(at<half>(kA1), GlobalTensor(x),
            Nd2NzParams{0, 1, 1, 0, 1, 0, 1, 0});
  // expected-error@+1 {{'repeat_mode' must be in [0, 1]}}
  set_load_data_repeat({1, 0, 2});
  // expected-error@+1 {{from L1 into L0C needs a DataCopyEnhancedParams}}
  data_copy(at<float>(TPosition::CO1), at<float>(kA1), {1, 1, 0, 0});
}
#endif
