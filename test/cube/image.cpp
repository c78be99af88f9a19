// Seeded images through every step of the pipeline, against scalar code that
// builds the result in stages; a worked example; and faults.

// RUN: %asc_cxx -O1 -Wall -Wextra -Wpedantic -Werror %s -o %t
// RUN: %t | FileCheck %s
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked 2>&1 | FileCheck %s --check-prefixes=CHECK,CHECKED

#include <asc_builtins.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

using namespace asc;
using F = AippInputFormat;
using Bytes = std::vector<uint8_t>;

template <class T>
[[asc::kernel]] void load(const uint8_t *src0, int64_t size0,
                          const uint8_t *src1, int64_t size1, T *out,
                          int64_t count, F format, AippParams<T> config,
                          LoadImageToLocalParams crop) {
  LocalTensor<T> image(TPosition::A1, 64, count);
  // The result need not be whole blocks, and what leaves must be defined.
  data_copy(image, GlobalTensor(out, count), count);
  if (format == F::YUV420SP_U8)
    set_aipp_functions(GlobalTensor(src0, size0), GlobalTensor(src1, size1),
                       format, config);
  else
    set_aipp_functions(GlobalTensor(src0, size0), format, config);
  load_image_to_local(image, crop);
  data_copy(GlobalTensor(out, count), image, count);
}

static std::mt19937 rng(8);
static int pick(int low, int high) { return low + rng() % (high - low + 1); }

/// Adds a border to a row of pixels, or to an image of rows.
template <class V>
V pad(const V &v, int before, int after, int mode,
      const typename V::value_type &constant) {
  V left(before, mode == 0 ? constant : v.front());
  V right(after, mode == 0 ? constant : v.back());
  if (mode == 2) {
    left.assign(v.end() - before, v.end());
    right.assign(v.begin(), v.begin() + after);
  } else if (mode == 3) {
    left.assign(v.rend() - before, v.rend());
    right.assign(v.rbegin(), v.rbegin() + after);
  }
  left.insert(left.end(), v.begin(), v.end());
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

template <class T>
bool agrees() {
  const F formats[] = {F::YUV420SP_U8, F::XRGB8888_U8, F::RGB888_U8,
                       F::YUV400_U8};
  const F format = formats[pick(0, 3)];
  const bool planar = format == F::YUV420SP_U8;
  const int step = format == F::XRGB8888_U8 ? 4
                   : format == F::RGB888_U8 ? 3
                                            : 1;
  const int sizes[] = {2, 3, 15, 16, 17, 64};
  const bool oneLine = pick(0, 7) == 0;
  const int w = oneLine ? 1000 : sizes[pick(0, 5)];
  const int h = oneLine ? 1 : sizes[pick(0, 5)];
  const int x0 = 2 * pick(0, 3), y0 = (planar ? 2 : 1) * pick(0, 3);
  const int width = (x0 + w + pick(1, 4)) & (planar ? ~1 : ~0);
  const int mode = pick(0, 3);
  const auto border = [&](int size) {
    return pick(0, mode < 2 ? 5 : std::min(size, 5));
  };
  const int top = border(h), bottom = border(h);
  const int left = border(w), right = border(w);

  const auto byte = [] { return uint8_t(pick(0, 255)); };
  const auto value = [] { return T(pick(-128, 127)); };
  const auto fraction = [] { return half(pick(-999, 999) / 300.0); };
  Bytes src0((y0 + h) * width * step), src1((y0 + h + 1) / 2 * width);
  std::generate(src0.begin(), src0.end(), byte);
  std::generate(src1.begin(), src1.end(), byte);
  const bool rb = pick(0, 1), uv = pick(0, 1), ax = pick(0, 1);
  const bool csc = pick(0, 1), four = pick(0, 1);
  const T edge[] = {value(), value(), value(), value()}, fill = value();
  const uint8_t mean[] = {byte(), byte(), byte()};
  const uint8_t in[] = {byte(), byte(), byte()},
                to[] = {byte(), byte(), byte()};
  const half min[] = {fraction(), fraction(), fraction()};
  const half var[] = {fraction(), fraction(), fraction()};
  int16_t m[9];
  std::generate(m, m + 9, [] { return pick(-200, 300); });
  const AippParams<T> config = {{mode, edge[0], edge[1], edge[2], edge[3]},
                                {rb, uv, ax},
                                {oneLine},
                                {mean[0], mean[1], mean[2], min[0], min[1],
                                 min[2], var[0], var[1], var[2]},
                                {four, fill},
                                {csc, m[0], m[1], m[2], m[3], m[4], m[5], m[6],
                                 m[7], m[8], in[0], in[1], in[2], to[0], to[1],
                                 to[2]}};

  using Pixel = std::array<T, 32>;
  Pixel blank, constant;
  blank.fill(fill);
  constant = blank;
  std::copy(edge, edge + 4, constant.begin());
  std::vector<std::vector<Pixel>> rows;
  for (int y = y0; y < y0 + h; ++y) {
    std::vector<Pixel> row(w, blank);
    for (int x = x0; x < x0 + w; ++x) {
      const uint8_t *p = &src0[(y * width + x) * step + (step == 4 && ax)];
      int c[3] = {p[0], 0, 0};
      for (int k = 0; k < 3 && step > 1; ++k)
        c[k] = p[rb ? 2 - k : k];
      for (int k = 0; k < 2 && planar; ++k)
        c[1 + k] = src1[y / 2 * width + x / 2 * 2 + (k ^ uv)];
      for (int k = 0; k < (format == F::YUV400_U8 && !csc ? 1 : 3); ++k) {
        double v = 0.5 + (step > 1 ? to[k] : 0);
        for (int j = 0; j < 3; ++j)
          v += m[3 * k + j] / 256.0 * (c[j] - (step > 1 ? 0 : in[j]));
        v = (csc ? int(std::clamp(v, 0.0, 255.0)) : c[k]) - mean[k];
        if constexpr (sizeof(T) == 1)
          row[x - x0][k] = T(std::clamp(v, -128.0, 127.0));
        else
          row[x - x0][k] = T(double(T(v - double(min[k]))) * double(var[k]));
      }
    }
    rows.push_back(pad(row, left, right, mode, constant));
  }
  if (mode != 0)
    rows = pad(rows, top, bottom, mode, {});
  std::vector<T> expected;
  for (const auto &row : rows)
    for (const Pixel &p : row)
      expected.insert(expected.end(), &p[0],
                      &p[0] + (four ? 4 : 32 / sizeof(T)));
  expected.resize((expected.size() + 63) / 32 * 32, T(99));

  std::vector<T> out(expected.size(), T(99));
  launch(load<T>, 1, src0.data(), src0.size(), src1.data(), src1.size(),
         out.data(), out.size(), format, config,
         LoadImageToLocalParams{w, oneLine ? 77 : h, x0, y0, width, top, bottom,
                                left, right});
  return !std::memcmp(out.data(), expected.data(), out.size() * sizeof(T));
}

int main() {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  int wrong = 0;
  for (int i = 0; i < 150; ++i)
    wrong += !agrees<int8_t>() + !agrees<half>();
  // CHECK: {{^}}0 wrong
  std::printf("%d wrong\n", wrong);

  alignas(4) const uint8_t luma[] = {100, 110, 120, 130}, chroma[] = {118, 148};
  AippParams<int8_t> config;
  config.csc_params = {true, 256, 0, 359, 256, -88, -183,
                       256,  454, 0, 0,   128, 128};
  config.dtc_params = {128, 128, 128};
  config.c_padding_params = {1, 7};
  int8_t out[32] = {};
  const auto run = [&](const LoadImageToLocalParams &crop) {
    const auto error = try_launch(load<int8_t>, 1, luma, 4, chroma, 2, out, 32,
                                  F::YUV420SP_U8, config, crop);
    std::puts(error ? error->what() : "ran");
  };
  run({});
  // CHECK: 00 d9 d2 07 0a e3 dc 07 14 ed e6 07 1e f7 f0 07
  for (int i = 0; i < 16; ++i)
    std::printf("%02x ", uint8_t(out[i]));

  // CHECK: needs an even 'horiz_start_pos'
  run({2, 2, 1});
  // CHECK: needs an even 'vert_start_pos' and 'src_horiz_size'
  run({2, 2, 0, 0, 3});
  // CHECK: 'vert_size' in [2, 4095]
  run({2, 1});
  // CHECK: horiz_size{{.*}}4096
  run({4096});
  // CHECK: L1
  run({4094, 4094, 0, 0, 4094});
#ifdef CHECKED
  // CHECKED: AscSanitizer: out of bounds
  run({2, 2, 0, 2});
#endif
  config.padding_params.padding_mode = 3;
  // CHECK: need pads no larger than the crop
  run({2, 2, 0, 0, 2, 3});
  config.padding_params.padding_mode = 4;
  // CHECK: 'padding_mode' in [0, 3]
  run({});
}
