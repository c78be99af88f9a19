//===- image_preprocessing.cpp - A camera frame to a network's input ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block loads a band of a YUV420SP frame into L1, which on the way crops
// it, converts it to RGB and normalises it. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

using asc::half;

constexpr int64_t kWidth = 320, kHeight = 240;
// The crop is a square in the middle.
constexpr int64_t kSide = 224, kLeft = 48, kTop = 8;
constexpr int64_t kChannels = 4, kBlocks = 8;

[[asc::kernel]] void preprocess(const uint8_t *frame, half *out,
                                asc::AippParams<half> config) {
  constexpr int64_t rows = kSide / kBlocks, count = rows * kSide * kChannels;
  const int64_t block = asc::get_block_idx();
  asc::GlobalTensor luma(frame, kWidth * kHeight);
  asc::GlobalTensor chroma(frame + (kWidth * kHeight), kWidth * kHeight / 2);
  asc::LocalTensor<half> band(asc::TPosition::A1, 0, count);

  asc::set_aipp_functions(luma, chroma, asc::AippInputFormat::YUV420SP_U8,
                          config);
  asc::load_image_to_local(band,
                           {kSide, rows, kLeft, kTop + (block * rows), kWidth});
  asc::data_copy(asc::GlobalTensor(out + (block * count), count), band, count);
}

int main() {
  std::vector<uint8_t> frame(kWidth * kHeight * 3 / 2);
  for (size_t i = 0; i < frame.size(); ++i)
    frame[i] = static_cast<uint8_t>(i * 37 % 251);

  asc::AippParams<half> config;
  // Full-range BT.601 in 256ths, and the biases of Y, U and V.
  // clang-format off
  config.csc_params = {true, 256,   0,  359,
                             256, -88, -183,
                             256, 454,    0,
                             0, 128, 128};
  // clang-format on
  // (value - 128) / 128, in four channels of which the last is zero.
  constexpr half scale = 1.0 / 128;
  config.dtc_params = {128, 128, 128, 0, 0, 0, scale, scale, scale};
  config.c_padding_params.c_padding_mode = 1;

  std::vector<half> out(kSide * kSide * kChannels);
  const asc::DeviceBuffer deviceFrame(frame.data(), frame.size());
  asc::DeviceBuffer<half> deviceOut(out.size());
  asc::launch(preprocess, kBlocks, deviceFrame.data(), deviceOut.data(),
              config);
  deviceOut.copy_to(out.data());

  for (int64_t i = 0; i < kSide * kSide; ++i) {
    const int64_t row = kTop + (i / kSide), column = kLeft + (i % kSide);
    const uint8_t *uv =
        &frame[((kHeight + (row / 2)) * kWidth) + (column / 2 * 2)];
    const double y = frame[(row * kWidth) + column];
    const double u = uv[0] - 128, v = uv[1] - 128;
    const double rgb[] = {y + (1.402 * v), y - (0.344 * u) - (0.714 * v),
                          y + (1.772 * u), 128};
    for (int64_t k = 0; k < kChannels; ++k) {
      const double expected = (std::clamp(rgb[k], 0.0, 255.0) - 128) / 128;
      const auto result = static_cast<double>(out[(i * kChannels) + k]);
      if (!(std::abs(result - expected) <= 1.0 / 128)) {
        std::printf("image: pixel %ld has %g, expected %g\n", i, result,
                    expected);
        return 1;
      }
    }
  }
  std::printf("image: all %ld pixels are correct\n", kSide * kSide);
}
