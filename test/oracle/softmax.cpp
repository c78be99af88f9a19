// adv::softmax sums and rounds in the documented order, bit for bit, and for
// inputs in [-4, 4] is within 16 ulp of the exact result in float, and 1 in
// half.
//
// RUN: %asc_cxx -O1 -ffp-contract=off %s -o %t && %t
// RUN: %asc_checked -ffp-contract=off %s -o %t.checked && %t.checked
// RUN: %asc_device -ffp-contract=off %s -o %t.device && %on_device %t.device

#include "Inputs/Rows.h"

using namespace oracle;
using asc::half;

enum class Form { Generic, FreeScratch, Plain, BasicBlock, Nz };

struct Problem {
  int64_t height, width, rows, columns, scratchBytes;
  bool inPlace;
  asc::adv::SoftmaxTiling tiling;
};

template <typename T, typename S, Form F>
[[asc::kernel]] void run(T *data, S *sums, S *maxima, Problem p) {
  const int64_t size = p.height * p.width, stats = p.height * 32 / sizeof(S);
  asc::TPipe pipe;
  asc::TBuf<> in, out, sumBuffer, maxBuffer, scratchBuffer;
  pipe.init_buffer(scratchBuffer, F == Form::FreeScratch ? 0 : p.scratchBytes);
  pipe.init_buffer(in, size * sizeof(T));
  pipe.init_buffer(out, size * sizeof(T));
  pipe.init_buffer(sumBuffer, p.height * 32);
  pipe.init_buffer(maxBuffer, p.height * 32);
  auto src = in.get<T>();
  const auto dst = p.inPlace ? src : out.get<T>();
  const auto sum = sumBuffer.get<S>(), max = maxBuffer.get<S>();
  const auto scratch = scratchBuffer.get<uint8_t>();
  asc::data_copy(src, asc::GlobalTensor(data), size);
  asc::data_copy(out.get<T>(), asc::GlobalTensor(data), size);
  asc::duplicate(sum, 0, stats);
  asc::duplicate(max, 0, stats);
  src.set_shape_info(
      asc::ShapeInfo({1, p.height, p.width}, {p.rows, p.columns}));

  // The call must not depend on the mask mode.
  asc::set_mask_count();
  if constexpr (F == Form::Plain)
    asc::adv::softmax(dst, src, p.tiling, scratch);
  else if constexpr (F == Form::FreeScratch)
    asc::adv::softmax(dst, sum, max, src, p.tiling);
  else
    asc::adv::softmax(dst, sum, max, src, p.tiling, scratch, false,
                      F == Form::BasicBlock, F == Form::Nz);

  asc::data_copy(asc::GlobalTensor(data), dst, size);
  asc::data_copy(asc::GlobalTensor(sums), sum, stats);
  asc::data_copy(asc::GlobalTensor(maxima), max, stats);
}

static float sumAs(Form form, const Floats &terms) {
  if (form == Form::Nz)
    return treeSum(terms.size() < 16 ? terms
                                     : laneSums(laneSums(terms, 16), 8));
  if (form == Form::BasicBlock || terms.size() < 512)
    return treeSum(laneSums(terms, 64));
  Floats lanes;
  for (auto block = terms.begin(); lanes.size() < 64; block += 8)
    lanes.push_back(treeSum({block, block + 8}));
  return treeSum(wrapOnto(lanes, terms, 512));
}

static Problem draw(Random &random, Form form, int64_t typeSize) {
  Problem p = {};
  const int64_t unit = form == Form::Nz ? 16 : 32 / typeSize;
  const int64_t edge = random.pick({8, 16, 64, 128, 512, 2048, 4096});
  p.columns = random.oneIn(2)
                  ? edge + random.between(-1, 1)
                  : random.between(1, random.pick({20, 600, 12000}));
  p.width = (p.columns + unit - 1) / unit * unit;
  p.height = random.between(1, std::min<int64_t>(12000 / p.width, 600));
  if (form == Form::BasicBlock) {
    p.columns = p.width = 64 * random.between(4 / typeSize, 31);
    p.height = 8 * random.between(1, std::max<int64_t>(1500 / p.width, 1));
  }
  p.rows = p.height;
  p.inPlace = random.oneIn(2);

  const asc::host::Shape shape = {p.height, p.width};
  const int64_t least = asc::host::get_softmax_min_tmp_size(shape, typeSize);
  p.scratchBytes = random.oneIn(2) ? least : random.between(least, 50000);
  if (random.oneIn(2))
    asc::host::softmax_tiling_func(shape, typeSize, p.scratchBytes, p.tiling);
  else
    p.rows = random.between(1, p.height);
  return p;
}

template <typename T, typename S, Form F>
void checkOne(Random &random, const char *name) {
  const Problem p = draw(random, F, sizeof(T));
  const Judge judge = {name, p.height, p.columns};
  const auto at = [&](int64_t row, int64_t column) {
    return F == Form::Nz ? column / 16 * 16 * p.height + row * 16 + column % 16
                         : row * p.width + column;
  };
  std::vector<T> input = drawValues<T>(random, p.height * p.width, 4);
  // Padding must not count, however large it is.
  for (int64_t row = 0; row < p.height; ++row)
    for (int64_t column = p.columns; column < p.width; ++column)
      input[at(row, column)] = 9;
  if (random.oneIn(4))
    input[at(0, random.between(0, p.columns - 1))] =
        random.pick({NAN, INFINITY, -INFINITY});

  constexpr int64_t perRow = 32 / sizeof(S);
  std::vector<T> output = input;
  std::vector<S> sums(p.height * perRow), maxima(sums.size());
  asc::launch(run<T, S, F>, 1, output.data(), sums.data(), maxima.data(), p);

  for (int64_t row = 0; row < p.rows; ++row) {
    Floats x;
    for (int64_t column = 0; column < p.width; ++column)
      x.push_back(input[at(row, column)]);
    float greatest = -INFINITY;
    for (int64_t column = 0; column < p.columns; ++column)
      greatest = maximum(greatest, x[column]);
    Floats powers;
    for (const float value : x)
      powers.push_back(value - greatest);
    powers = onCore(powers);
    const float sum = sumAs(F, {powers.begin(), powers.begin() + p.columns});
    Real exactSum = 0;
    for (int64_t column = 0; column < p.columns; ++column)
      exactSum += std::exp(double{x[column]} - greatest);

    for (int64_t column = 0; column < (F == Form::Nz ? p.columns : p.width);
         ++column) {
      const T actual = output[at(row, column)];
      judge.same(actual, narrowTo<T>(powers[column] / sum, Rounding::Round),
                 "dst");
      if (column < p.columns)
        judge.near(actual, std::exp(double{x[column]} - greatest) / exactSum,
                   sizeof(T) == 2 ? 1 : 16);
    }
    for (int64_t i = row * perRow; F != Form::Plain && i < (row + 1) * perRow;
         ++i) {
      judge.same(sums[i], narrowTo<S>(sum, Rounding::Round), "sum");
      judge.same(maxima[i], greatest, "max");
    }
  }
  for (int64_t row = p.rows; row < p.height; ++row)
    judge.same(output[at(row, 0)], input[at(row, 0)], "a row of padding");
}

int main() {
  Random random(getSeed());
  for (int i = 0; i < 30; ++i) {
    checkOne<float, float, Form::Generic>(random, "float");
    checkOne<half, half, Form::Generic>(random, "half");
    checkOne<half, float, Form::FreeScratch>(random, "mixed, free scratch");
    checkOne<float, float, Form::Plain>(random, "float, no statistics");
    checkOne<float, float, Form::BasicBlock>(random, "float, basic block");
    checkOne<float, float, Form::Nz>(random, "float, NZ");
    checkOne<half, half, Form::Nz>(random, "half, NZ");
  }
}
