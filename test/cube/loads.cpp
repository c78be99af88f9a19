// Every load against a scalar model, on seeded parameters. All of L0A and L0B
// and the start of L1 are compared, so a stray write shows too.
//
// RUN: %asc_cxx -O1 %s -o %t \
// RUN:   -Wl,--wrap=asc_rt_init_const_value,--wrap=asc_rt_data_copy_nz
// RUN: %t
// RUN: %asc_checked %s -o %t.checked \
// RUN:   -Wl,--wrap=asc_rt_init_const_value,--wrap=asc_rt_data_copy_nz
// RUN: %t.checked
//
// It watches the runtime's memories, so its Ascend C is only compiled.
// RUN: %asc_device -c %s -o %t.o

#include "../exec/Inputs/Outcome.h"

#include <asc/abi/ops.h>

#include <cstring>
#include <random>

using namespace asc;
using Bytes = std::vector<uint8_t>;

constexpr int64_t kBytes = 64 * 1024;
constexpr TPosition kPositions[] = {TPosition::A1, TPosition::A2,
                                    TPosition::B2};
enum { L1, L0A, L0B };

// Nothing copies L0A or L0B out, so a fill of nothing takes a picture of them.
static Bytes seen[3];

// NOLINTBEGIN(readability-identifier-naming): the linker sets these names.
extern "C" decltype(asc_abi::asc_rt_init_const_value)
    __real_asc_rt_init_const_value;
extern "C" void __wrap_asc_rt_init_const_value(
    asc_abi::Core *core, asc_abi::Site site, asc_abi::ElementType type,
    uint8_t *dst, int64_t repeats, int64_t blocks, int64_t gap, int64_t bits) {
  __real_asc_rt_init_const_value(core, site, type, dst, repeats, blocks, gap,
                                 bits);
  for (int memory = 0; repeats == 0 && memory < 3; ++memory) {
    const uint8_t *start = core->ub + asc_abi::kMemories[memory + 1].start;
    seen[memory].assign(start, start + kBytes);
  }
}

// A copy out of UB is a vector core's work, and that core runs no fill.
static uint16_t seenStrips[1024];

extern "C" decltype(asc_abi::asc_rt_data_copy_nz) __real_asc_rt_data_copy_nz;
extern "C" void __wrap_asc_rt_data_copy_nz(asc_abi::Core *core,
                                           asc_abi::Site site,
                                           asc_abi::ElementType type,
                                           uint8_t *dst, const uint8_t *src,
                                           int64_t rows, int64_t bytes,
                                           int64_t pitch, int64_t stride) {
  __real_asc_rt_data_copy_nz(core, site, type, dst, src, rows, bytes, pitch,
                             stride);
  std::memcpy(seenStrips, core->ub + asc_abi::kMemories[1].start,
              sizeof(seenStrips));
}
// NOLINTEND(readability-identifier-naming)

template <class T>
LocalTensor<T> whole(TPosition position) {
  using Tensor = LocalTensor<uint8_t>;
  const Tensor tensor =
      position == TPosition::A2   ? Tensor(TPosition::A2, 0, kBytes)
      : position == TPosition::B2 ? Tensor(TPosition::B2, 0, kBytes)
                                  : Tensor(TPosition::A1, 0, kBytes);
  return tensor.reinterpret_as<T>();
}

/// Fills the three memories from `noise`, and lets `load` change them.
template <class Load>
[[asc::kernel, asc::manual_sync]] void run(const uint8_t *noise, Load load) {
  const GlobalTensor source(noise, 4 * kBytes);
  for (int memory = 0; memory < 3; ++memory)
    load_data(whole<uint8_t>(kPositions[memory]), source[memory * kBytes],
              {0, 128, 1});
  pipe_barrier(PipeID::PIPE_ALL);
  load(source[3 * kBytes]);
  pipe_barrier(PipeID::PIPE_ALL);
  init_const_value(whole<half>(TPosition::A1), {0, 0, 0, 0});
}

static std::mt19937 generator(6);
static int64_t pick(int64_t low, int64_t high) {
  return low + static_cast<int64_t>(generator() % (high - low + 1));
}

static Bytes noise(4 * kBytes);

/// The memories as elements of `bits` bits, and what a load should make of
/// them.
struct Model {
  explicit Model(int64_t bits) : bits(bits), c0(256 / bits) {
    for (int memory = 0; memory < 3; ++memory)
      expected[memory].assign(&noise[memory * kBytes],
                              &noise[(memory + 1) * kBytes]);
  }

  uint32_t get(int64_t start, int64_t index) const {
    uint32_t word = 0;
    std::memcpy(&word, &noise[start + (index * bits / 8)], (bits + 7) / 8);
    return bits == 4 ? (word >> (index % 2 * 4)) & 15 : word;
  }
  uint32_t l1(int64_t index) const { return get(0, index); }
  uint32_t global(int64_t index) const { return get(3 * kBytes, index); }

  void set(int memory, int64_t index, uint32_t value) {
    uint8_t &byte = expected[memory].at(index * bits / 8);
    if (bits != 4)
      std::memcpy(&byte, &value, bits / 8);
    else if (index % 2)
      byte = (byte & 15) | (value << 4);
    else
      byte = (byte & 0xf0) | (value & 15);
  }

  template <class Load>
  void check(const char *what, Load load) {
    launch(run<Load>, 1, noise.data(), load);
    for (int memory = 0; memory < 3; ++memory)
      if (seen[memory] != expected[memory]) {
        std::fprintf(stderr, "%s of %d bits: memory %d differs\n", what,
                     int(bits), memory);
        std::exit(1);
      }
  }

  int64_t bits, c0;
  Bytes expected[3];
};

template <class T>
constexpr int64_t kBits = 8 * sizeof(T);
template <>
constexpr int64_t kBits<int4b_t> = 4;

using Global = GlobalTensor<const uint8_t>;

template <class T>
void testStrips() {
  for (const int64_t rows : {1, 15, 16, 17, 40})
    for (const int64_t columns : {1, 15, 17, 32, 100}) {
      Model model(std::max<int64_t>(kBits<T>, 8));
      const int64_t c0 = model.c0, strips = (columns + c0 - 1) / c0;
      Nd2NzParams p{pick(1, 2), rows, columns};
      p.src_d_value = columns + pick(0, 3);
      p.src_nd_matrix_stride = (rows * p.src_d_value) + pick(0, 5);
      const bool interleaves = pick(0, 2) == 0;
      p.dst_nz_n_stride = interleaves ? strips + 1 : 1;
      p.dst_nz_c0_stride = interleaves ? 1 : rows + pick(0, 9);
      p.dst_nz_matrix_stride = (strips + 1) * (rows + 9) * c0;
      for (int64_t i = 0; i < p.nd_num; ++i)
        for (int64_t r = 0; r < rows; ++r)
          for (int64_t c = 0; c < strips * c0; ++c) {
            const int64_t block =
                (c / c0 * p.dst_nz_c0_stride) + (r * p.dst_nz_n_stride);
            const int64_t from =
                (i * p.src_nd_matrix_stride) + (r * p.src_d_value) + c;
            model.set(L1,
                      (i * p.dst_nz_matrix_stride) + (block * c0) + (c % c0),
                      c < columns ? model.global(from) : 0);
          }
      model.check("ND to NZ", [p](Global source) {
        data_copy(whole<T>(TPosition::A1), source.reinterpret_as<const T>(), p);
      });
    }
}

// The device takes no addresses beside a TPipe.
#ifndef ON_DEVICE
// Only a cube core that serves Matmul takes copies from UB.
using Matrix = adv::MatmulType<TPosition::GM, CubeFormat::ND, half>;
constexpr auto kTiling = adv::get_matmul_api_tiling<Matrix, Matrix, Matrix>(
    adv::get_mm_config(adv::MatmulShapeParams{16, 16, 16, 16, 16, 16}));

/// Each form takes 17 rows of 20 elements that start 32 apart.
[[asc::kernel, asc::manual_sync]] void fromUb(const uint16_t *x, int form,
                                              int64_t columns) {
  TPipe pipe;
  adv::Matmul<Matrix, Matrix, Matrix, Matrix, kTiling> server;
  adv::register_matmul(pipe, nullptr, server);
  const LocalTensor<uint16_t> ub(TPosition::VECOUT, 0, 1024);
  const LocalTensor<uint16_t> l1(TPosition::TSCM, 0, 1024);
  data_copy(ub, GlobalTensor(x), 1024);
  pipe_barrier(PipeID::PIPE_ALL);
  if (form == 0)
    data_copy(l1, ub, Nd2NzParams{1, 17, columns, 0, 32, 19, 1, 0});
  else if (form == 1)
    data_copy_pad(l1, ub, {17, 40, 0, 6}, {1, 17, columns, 0, 23, 19, 1, 0});
  else
    data_copy_pad(l1, ub, DataCopyParams{34, 32, 0, 0},
                  {1, 17, columns, 0, 32, 19, 1, 0});
}

void testFromUb() {
  std::vector<uint16_t> x(1024);
  for (int form = 0; form < 3; ++form) {
    for (uint16_t &element : x)
      element = generator();
    launch(fromUb, 1, x.data(), form, 20);
    for (int64_t r = 0; r < 17; ++r)
      for (int64_t c = 0; c < 32; ++c) {
        const int64_t place = (((c / 16 * 19) + r) * 16) + (c % 16);
        EXPECT_EQ(seenStrips[place], c < 20 ? x[(r * 32) + c] : 0);
      }
  }
  expectFault("must lie within one that 'data_copy_params' copies", fromUb,
              x.data(), 1, 21);
}
#endif

void testFractals() {
  for (int turn = 0; turn < 60; ++turn) {
    Model model(16);
    const bool isGlobal = turn % 2;
    const int memory = pick(isGlobal ? L1 : L0A, L0B);
    const LoadData2DParams p{pick(30, 40), pick(0, 9),
                             pick(0, 3),   0,
                             pick(0, 3),   !isGlobal && pick(0, 1),
                             pick(0, 1)};
    const int64_t step = p.src_stride * (p.addr_mode && memory == L1 ? -1 : 1);
    for (int64_t r = 0; r < p.repeat_times; ++r)
      for (int64_t i = 0; i < 256; ++i) {
        const int64_t from = ((p.start_index + (r * step)) * 256) +
                             (p.if_transpose ? (i % 16 * 16) + (i / 16) : i);
        model.set(memory, (r * (p.dst_gap + 1) * 256) + i,
                  isGlobal ? model.global(from) : model.l1(from));
      }
    model.check("2D", [p, isGlobal, to = kPositions[memory]](Global source) {
      if (isGlobal)
        load_data(whole<half>(to), source.reinterpret_as<const half>(), p);
      else
        load_data(whole<half>(to), whole<half>(TPosition::A1), p);
    });
  }
}

template <class T>
void testSquares() {
  for (int turn = 0; turn < 12; ++turn) {
    Model model(kBits<T>);
    const int memory = kBits<T> == 4 ? L0B : pick(L0A, L0B);
    const int64_t c0 = model.c0, side = std::max<int64_t>(c0, 16);
    LoadData2dTransposeParams p{pick(0, 5), pick(0, 5), pick(0, 3)};
    (turn % 2 ? p.dst_gap : p.dst_frac_gap) = pick(4, 6);
    // A square's fractals lie below each other, or else side by side.
    const auto fractal = [&](int64_t r, int64_t c) { return r / 16 + c / c0; };
    const auto within = [&](int64_t r, int64_t c) {
      return (r % 16 * c0) + (c % c0);
    };
    for (int64_t i = 0; i < p.repeat_times; ++i)
      for (int64_t r = 0; r < side; ++r)
        for (int64_t c = 0; c < side; ++c) {
          const int64_t to =
              (i * (p.dst_gap + 1)) + (fractal(r, c) * (p.dst_frac_gap + 1));
          const int64_t square = p.start_index + (i * p.src_stride);
          model.set(memory, (to * 16 * c0) + within(r, c),
                    model.l1((square * side * side) +
                             (fractal(c, r) * 16 * c0) + within(c, r)));
        }
    model.check("transpose", [p, to = kPositions[memory]](Global) {
      load_data_with_transpose(whole<T>(to), whole<T>(TPosition::A1), p);
    });
  }
}

template <class T>
void testFills() {
  for (int memory = 0; memory < 3; ++memory) {
    Model model(kBits<T>);
    const InitConstValueParams<T> p{3, 2, pick(0, 3), -2};
    const int64_t unit = model.c0 * (memory == L1 ? 1 : 16);
    for (int64_t r = 0; r < 3; ++r)
      for (int64_t i = 0; i < 2 * unit; ++i)
        model.set(memory, (r * (2 + p.dst_gap) * unit) + i, -2);
    model.check("fill", [p, to = kPositions[memory]](Global) {
      init_const_value(whole<T>(to), p);
    });
  }
}

void testSparse() {
  Model model(8);
  for (int64_t i = 0; i < 5 * 512; ++i)
    model.set(L0B, 512 + i, model.l1((2 * 512) + i));
  model.check("sparse", [](Global) {
    load_data_with_sparse(whole<int8_t>(TPosition::B2)[512],
                          whole<int8_t>(TPosition::B1),
                          whole<uint8_t>(TPosition::B1)[8192], {2, 5});
  });
}

template <class T>
struct Windows {
  LoadData3DParamsV2<T> p;
  LoadDataRepeatParam repeat;
  TPosition to;
  int64_t start, boundary;
  bool isPacked;

  void operator()(Global) const {
    set_load_data_repeat(repeat);
    set_load_data_boundary(boundary);
    const LocalTensor<T> dst = whole<T>(to);
    const LocalTensor<T> src = whole<T>(TPosition::A1)[start];
    if (!isPacked)
      return load_data(dst, src, p);
    set_fmatrix(p.l1_h, p.l1_w, p.pad_list, FmatrixMode::FMATRIX_RIGHT);
    set_load_data_padding_value(p.pad_value);
    LoadData3DParamsV2Pro pro{p.channel_size, p.en_transpose};
    pro.f_matrix_ctrl = true;
    pro.ext_config = p.k_extension | p.m_extension << 16 | p.k_start_pt << 32 |
                     p.m_start_pt << 48;
    pro.filter_config = p.stride_w | p.stride_h << 8 | p.filter_w << 16 |
                        p.filter_h << 24 | p.dilation_filter_w << 32 |
                        p.dilation_filter_h << 40;
    load_data(dst, src, pro);
  }
};

/// The whole matrix, with a row for each place of the filter.
template <class T>
std::vector<std::vector<uint32_t>> unfold(const Model &model,
                                          const Windows<T> &load) {
  const LoadData3DParamsV2<T> &p = load.p;
  const int64_t right = p.l1_w + p.pad_list[1], bottom = p.l1_h + p.pad_list[3];
  uint32_t padding = 0;
  std::memcpy(&padding, &p.pad_value, sizeof(p.pad_value));
  std::vector<std::vector<uint32_t>> matrix;
  for (int64_t top = -p.pad_list[2];
       top + ((p.filter_h - 1) * p.dilation_filter_h) < bottom;
       top += p.stride_h)
    for (int64_t left = -p.pad_list[0];
         left + ((p.filter_w - 1) * p.dilation_filter_w) < right;
         left += p.stride_w) {
      std::vector<uint32_t> &row = matrix.emplace_back();
      for (int64_t first = 0; first < p.channel_size; first += model.c0) {
        const int64_t width = std::min(model.c0, p.channel_size - first);
        for (int64_t i = 0; i < p.filter_h * p.filter_w * width; ++i) {
          const int64_t tap = i / width;
          const int64_t y = top + (tap / p.filter_w * p.dilation_filter_h);
          const int64_t x = left + (tap % p.filter_w * p.dilation_filter_w);
          int64_t at = load.start + (first * p.l1_h * p.l1_w) +
                       (((y * p.l1_w) + x) * width) + (i % width);
          if (load.boundary)
            at %= load.boundary * 8 / model.bits;
          const bool isInside = x >= 0 && x < p.l1_w && y >= 0 && y < p.l1_h;
          row.push_back(isInside ? model.l1(at) : padding);
        }
      }
    }
  return matrix;
}

template <class T>
void testWindows() {
  for (int turn = 0; turn < 100; ++turn) {
    Model model(kBits<T>);
    const int64_t c0 = model.c0;
    const int memory = kBits<T> < 16 ? L0A : pick(L0A, L0B);
    Windows<T> load{{},
                    {},
                    kPositions[memory],
                    pick(0, 9) * c0,
                    turn % 5 ? 0 : 1024 + (32 * pick(0, 9)),
                    turn % 3 == 0};
    LoadData3DParamsV2<T> &p = load.p;
    p.l1_h = pick(5, 11), p.l1_w = pick(5, 17), p.pad_value = 5;
    const int64_t tail = c0 >> pick(1, 3);
    p.channel_size = (pick(0, 2) * c0) + (tail >= 4 && pick(0, 1) ? tail : c0);
    if (turn % 4) {
      for (int64_t &pad : p.pad_list)
        pad = pick(0, 2);
      p.stride_w = pick(1, 2), p.stride_h = pick(1, 3);
      p.filter_w = pick(1, 3), p.filter_h = pick(1, 3);
      p.dilation_filter_w = pick(1, 2), p.dilation_filter_h = pick(1, 2);
    }
    p.en_transpose = kBits<T> >= 16 && pick(0, 1);

    const auto matrix = unfold(model, load);
    const int64_t height = matrix.size(), width = matrix[0].size();
    p.m_start_pt = pick(0, height / 2);
    p.k_start_pt = pick(0, width / c0 / 2) * c0;
    p.m_extension = std::min(height - p.m_start_pt, pick(1, 48));
    p.k_extension = std::min(width - p.k_start_pt, pick(1, 5) * c0);
    const bool goesDown = pick(0, 1);
    const bool hasRoom = goesDown ? p.m_start_pt + p.m_extension + 16 <= height
                                  : p.k_start_pt + p.k_extension + c0 <= width;
    load.repeat = {hasRoom ? 2 : 1, 1, goesDown ? 0 : 1};

    const auto roundUp = [](int64_t a, int64_t b) {
      return (a + b - 1) / b * b;
    };
    const int64_t partRows = roundUp(p.m_extension, 16);
    const int64_t partColumns = roundUp(p.k_extension, c0);
    int64_t rows = partRows * (hasRoom && goesDown ? 2 : 1);
    const int64_t columns = partColumns * (hasRoom && !goesDown ? 2 : 1);
    const auto element = [&](int64_t r, int64_t c) -> uint32_t {
      const int64_t m = p.m_start_pt + (r / partRows * 16) + (r % partRows);
      const int64_t k =
          p.k_start_pt + (c / partColumns * c0) + (c % partColumns);
      return r % partRows < p.m_extension && c < columns && k < width
                 ? matrix[m][k]
                 : 0;
    };
    const auto zz = [&](int64_t r, int64_t c, int64_t pitch) {
      return (r / 16 * 16 * pitch) + (c / c0 * 16 * c0) + (r % 16 * c0) +
             (c % c0);
    };
    const bool isPlain = memory == L0A && !p.en_transpose;
    const int64_t padded = isPlain ? columns : roundUp(columns, 16);
    if (memory == L0B)
      rows -= partRows - roundUp(p.m_extension, c0);
    for (int64_t r = 0; r < rows; ++r)
      for (int64_t c = 0; c < padded; ++c) {
        const int64_t zn = (r / c0 * c0 * padded) + (c * c0) + (r % c0);
        model.set(memory,
                  isPlain         ? zz(r, c, columns)
                  : memory == L0A ? zz(c, r, rows)
                                  : zn,
                  element(r, c));
      }
    model.check("3D", load);
  }
}

template <class... T>
void testLayouts() {
  ((testStrips<T>(), testSquares<T>(), testWindows<T>()), ...);
}

template <class Load>
void expectFaultOf(const char *text, Load load) {
  expectFault(text, run<Load>, noise.data(), load);
}

void testFaults() {
  const auto fractals = [](TPosition to, LoadData2DParams p) {
    return [=](Global) {
      load_data(whole<float>(to), whole<float>(TPosition::A1), p);
    };
  };
  expectFaultOf("'dst' of 'load_data'", fractals(TPosition::A2, {0, 129}));
  expectFaultOf("'src' of 'load_data'", fractals(TPosition::A2, {1024, 1}));
  expectFaultOf("'if_transpose' needs 16-bit elements",
                fractals(TPosition::A2, {0, 1, 0, 0, 0, true}));
  expectFaultOf("'load_data' does not take tensors at these positions",
                fractals(TPosition::B1, {}));

  const auto windows = [](auto change) {
    Windows<int32_t> load{{{}, 8, 8, 8, 8, 16}, {}, TPosition::A2, 0, 0, false};
    change(load, load.p);
    return load;
  };
#define EXPECT_3D_FAULT(text, ...)                                             \
  expectFaultOf(text, windows([](auto &load, auto &p) { __VA_ARGS__; }))
  EXPECT_3D_FAULT("'l1_h' must be in [0, 32767]", p.l1_h = -1);
  EXPECT_3D_FAULT("'channel_size' must be a multiple of 4", p.channel_size = 9);
  EXPECT_3D_FAULT("'k_start_pt' must be a multiple", p.k_start_pt = 4);
  EXPECT_3D_FAULT("must not be 0", p.stride_h = 0);
  EXPECT_3D_FAULT("the filter does not fit", p.filter_size_w = true);
  EXPECT_3D_FAULT("'dst' of 'load_data'", p.m_extension = 4096);
  EXPECT_3D_FAULT("'src' of 'load_data'", p.l1_h = p.l1_w = 1000,
                  p.channel_size = p.k_extension = 16);
  EXPECT_3D_FAULT("'boundary' must be 0, or", load.boundary = 512);
  EXPECT_3D_FAULT("below the boundary", load.boundary = 1024, load.start = 256);
}

int main() {
  for (uint8_t &byte : noise)
    byte = generator();
  testLayouts<int4b_t, int8_t, half, int32_t>();
#ifndef ON_DEVICE
  testFromUb();
#endif
  testFractals();
  testFills<int16_t>();
  testFills<int32_t>();
  testSparse();
#ifndef CHECKED
  testFaults();
#endif
}
