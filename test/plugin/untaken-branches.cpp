// What a branch's condition implies is no constant of the user's, and so no
// error: the branch may never be taken.
// RUN: %asc_verify %s

#include <asc_builtins.h>

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

[[asc::kernel]] void equality(int32_t *out, int64_t total) {
  const asc::LocalTensorAuto<int32_t> t(96);
  const int64_t n = least(128, total) >> 1;
  if (n == 128)
    asc::data_copy(asc::GlobalTensor(out), t, n);
}

[[asc::kernel]] void range(int64_t n) {
  const asc::LocalTensorAuto<float> t(64);
  if (n > 2 && n < 4)
    asc::duplicate(t[n], 0, 8);
}

[[asc::kernel]] void cases(int64_t repeats) {
  const asc::LocalTensorAuto<float> t(64);
  switch (repeats) {
  case 300:
    asc::abs(t, t, 64, repeats, {1, 1, 0, 0});
    break;
  case 400:
    asc::exp(t, t, 64, repeats, {1, 1, 0, 0});
    break;
  default:
    break;
  }
}

struct Fill {
  virtual void run(int64_t n) const {
    const asc::LocalTensorAuto<float> t(64);
    if (n == 128)
      asc::duplicate(t, 0, n);
  }
};

[[asc::kernel]] void virtualCall(int64_t n) {
  const Fill fill;
  const Fill &base = fill;
  base.run(n);
}

// An argument that must be a constant may still come from a condition.
[[asc::kernel]] void required(asc::PipeID pipe) {
  if (pipe == asc::PipeID::PIPE_V)
    asc::pipe_barrier(pipe);
}

[[asc::kernel]] void written(int64_t n) {
  const asc::LocalTensorAuto<float> t(64);
  if (n == 128)
    // expected-error@+1 {{'duplicate' writes up to byte 512 of 'dst', which has 256}}
    asc::duplicate(t, 0, 128);
}
