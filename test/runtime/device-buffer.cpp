// RUN: %clangxx %s %runtime -o %t && %t | FileCheck %s

#include "Inputs/HandWritten.h"

#include <algorithm>
#include <type_traits>
#include <vector>

static_assert(!std::is_copy_constructible_v<asc::DeviceBuffer<int>>);
static_assert(std::is_nothrow_move_assignable_v<asc::DeviceBuffer<int>>);

static void twice(Core *core, int *data) { data[core->blockIdx] *= 2; }

struct alignas(4096) Page {
  char first;
};

int main() {
  // The second round gets the memory that the first one dirtied.
  for (int round = 0; round < 2; ++round) {
    asc::DeviceBuffer<int> buffer(1000);
    EXPECT(reinterpret_cast<uintptr_t>(buffer.data()) % 64 == 0);
    std::vector<int> host(1000, 1);
    buffer.copy_to(host.data());
    EXPECT(std::count(host.begin(), host.end(), 0) == 1000);

    host.assign(1000, 21);
    buffer.copy_from(host.data());
    asc::DeviceBuffer<int> moved(3);
    moved = std::move(buffer);
    // NOLINTNEXTLINE(bugprone-use-after-move)
    EXPECT(moved.size() == 1000 && buffer.size() == 0 && !buffer.data());
    asc::launch(HandWritten<twice>("twice").stub, 1000, moved.data());
    moved.copy_to(host.data());
    EXPECT(std::count(host.begin(), host.end(), 42) == 1000);
  }

  EXPECT(reinterpret_cast<uintptr_t>(asc::DeviceBuffer<Page>(1).data()) %
             4096 ==
         0);

  asc::DeviceBuffer<float> empty(0);
  empty.copy_from(nullptr);
  EXPECT(empty.size() == 0 && !empty.data());

  // CHECK: out of device memory: cannot allocate 288230376151711744 elements of 4 bytes
  // CHECK: out of device memory: cannot allocate 4611686018427387905 elements of 4 bytes
  for (const size_t count : {size_t{1} << 58, (size_t{1} << 62) + 1}) {
    try {
      const asc::DeviceBuffer<float> huge(count);
    } catch (const asc::Error &error) {
      std::puts(error.what());
    }
  }
}
