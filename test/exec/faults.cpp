// A fault names the kernel and the line, and leaves the next launch unharmed.
//
// RUN: %asc_cxx -O0 %s -o %t.0 && env ASC_THREADS=1 %t.0
// RUN: %asc_cxx -O2 %s -o %t.2 && env ASC_THREADS=2 %t.2
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <string>

using asc::TPosition;
using Queue = asc::TQue<TPosition::VECIN, 2>;

constexpr int64_t kUbBytes = 192 * 1024;

constexpr int kTooLargeLine = __LINE__ + 4;
[[asc::kernel]] void tooLarge(int64_t bytes) {
  asc::TPipe pipe;
  Queue queue;
  pipe.init_buffer(queue, 2, bytes);
}

constexpr int kEmptyQueueLine = __LINE__ + 7;
[[asc::kernel]] void emptyQueue(int64_t enqueued) {
  asc::TPipe pipe;
  Queue queue;
  pipe.init_buffer(queue, 2, 64);
  for (int64_t i = 0; i < enqueued; ++i)
    queue.enque(queue.alloc_tensor<float>());
  queue.free_tensor(queue.deque<float>());
}

constexpr int kNeverFreeLine = __LINE__ + 6;
[[asc::kernel]] void neverFree(int64_t buffers) {
  asc::TPipe pipe;
  Queue queue;
  pipe.init_buffer(queue, buffers, 64);
  const auto first = queue.alloc_tensor<float>();
  const auto second = queue.alloc_tensor<float>();
  queue.free_tensor(first);
  queue.free_tensor(second);
}

static asc::LocalTensor<float> lastOfUb(int64_t count) {
  return {TPosition::VECCALC, kUbBytes - 4 * count, count};
}

constexpr int kVectorLine = __LINE__ + 2;
[[asc::kernel]] void vectorPastUb(int64_t count) {
  asc::duplicate(lastOfUb(64), 1, count);
}

constexpr int kStrideLine = __LINE__ + 2;
[[asc::kernel]] void stridePastUb(int64_t stride) {
  asc::duplicate(lastOfUb(128), 1, 64, 2, 1, stride);
}

constexpr int kCopyLine = __LINE__ + 2;
[[asc::kernel]] void copyPastUb(int64_t count, const float *data) {
  asc::data_copy(lastOfUb(64), asc::GlobalTensor(data, count), count);
}

constexpr int kScalarLine = __LINE__ + 2;
[[asc::kernel]] void scalarPastUb(int64_t index) {
  lastOfUb(64).set_value(index, 1);
}

constexpr int kModeLine = __LINE__ + 5;
[[asc::kernel]] void illegalMode(int64_t mode) {
  asc::LocalTensorAuto<float> src(64);
  asc::LocalTensorAuto<int32_t> dst(64);
  asc::duplicate(src, 1, 64);
  asc::cast(dst, src, static_cast<asc::RoundMode>(mode), 64);
}

constexpr int kDivideLine = __LINE__ + 2;
static int64_t share(int64_t total, int64_t parts) {
  const int64_t each = total / parts;
  return each;
}

// The line is the helper's. Of many blocks, only one faults.
[[asc::kernel]] void divide(int64_t faultingBlock, int64_t *out) {
  const int64_t result = share(100, asc::get_block_idx() - faultingBlock);
  out[8 * asc::get_block_idx()] = result;
}

constexpr int kRemainderLine = __LINE__ + 2;
[[asc::kernel]] void wrapAround(int64_t modulus, uint32_t *out) {
  *out = *out % static_cast<uint32_t>(modulus);
}

/// Needs almost all of UB, the first event ids and MASK as a kernel finds it.
[[asc::kernel]] void healthy(int32_t *out) {
  asc::TPipe pipe;
  Queue queue;
  pipe.init_buffer(queue, 2, 90 * 1024);
  const auto tensor = queue.alloc_tensor<int32_t>();
  asc::duplicate(tensor, 42, 0, 1, 1, 8, false);
  queue.enque(tensor);
  const auto result = queue.deque<int32_t>();
  *out = result.get_value(63);
  queue.free_tensor(result);
}

struct Fault {
  const char *kernel;
  int line;
  const char *text;
};

static void expectMention(const std::string &message, const std::string &part) {
  if (message.find(part) != std::string::npos)
    return;
  std::fprintf(stderr, "'%s' is missing from: %s\n", part.c_str(),
               message.c_str());
  std::exit(1);
}

/// The kernel's first argument is `bad` for the fault, and `good` for none.
template <typename Kernel, typename... Args>
void check(Fault fault, Kernel kernel, int blocks, int64_t bad, int64_t good,
           Args... args) {
  std::string message = "no fault";
  try {
    asc::launch(kernel, blocks, bad, args...);
  } catch (const asc::Error &error) {
    message = error.what();
  }
  expectMention(message, fault.kernel);
  expectMention(message, "faults.cpp:" + std::to_string(fault.line));
  expectMention(message, fault.text);

  const auto returned = asc::try_launch(kernel, blocks, bad, args...);
  EXPECT(returned.has_value());
  expectMention(returned->what(), fault.kernel);

  asc::launch(kernel, blocks, good, args...);
  int32_t result = 0;
  asc::launch(healthy, 1, &result);
  EXPECT_EQ(result, 42);
}

int main() {
  const char *const bounds = "out of bounds";
  const float data[72] = {};
  alignas(64) int64_t quotients[8 * 48] = {};
  uint32_t counter = 7;
  check({"tooLarge", kTooLargeLine, "out of local memory"}, tooLarge, 4,
        100 * 1024, 90 * 1024);
  check({"emptyQueue", kEmptyQueueLine, "empty"}, emptyQueue, 1, 0, 1);
  check({"neverFree", kNeverFreeLine, "alloc_tensor"}, neverFree, 4, 1, 2);
  check({"vectorPastUb", kVectorLine, bounds}, vectorPastUb, 1, 65, 64);
  check({"stridePastUb", kStrideLine, bounds}, stridePastUb, 1, 9, 8);
  check({"copyPastUb", kCopyLine, bounds}, copyPastUb, 1, 72, 64, data);
  check({"scalarPastUb", kScalarLine, bounds}, scalarPastUb, 1, 64, 63);
  check({"scalarPastUb", kScalarLine, bounds}, scalarPastUb, 1, -kUbBytes, 0);
  check({"illegalMode", kModeLine, "cast"}, illegalMode, 1, 6, 1);
  check({"divide", kDivideLine, "by zero"}, divide, 48, 31, -1, quotients);
  check({"wrapAround", kRemainderLine, "by zero"}, wrapAround, 1, 0, 4,
        &counter);
  EXPECT_EQ(quotients[8 * 9], 10);
  EXPECT_EQ(counter, 3);
}
