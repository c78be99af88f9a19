// What an operator's build gives a kernel: tiling structs, keys and type codes.
// RUN: %asc_checked -Wall -Wextra -Werror -DORIG_DTYPE_X=DT_FLOAT16 %s -o %t
// RUN: %t | FileCheck %s

#include "basic_api/kernel_operator_list_tensor_intf.h"
#include "lib/math/kernel_operator_sin_intf.h"
#include "register/op_impl_registry.h"
#include "securec.h"
#include "tiling/tiling_api.h"

#include <asc/host.h>
#include <asc/host/acl_abi.h>
#include <asc/host/tiling.h>
#include <vector>

#if ORIG_DTYPE_X == DT_FLOAT || ORIG_DTYPE_X != DT_FLOAT16 || DT_BF16 != 27 || \
    FORMAT_ND != 2
#error the preprocessor has wrong codes
#endif
static_assert(ORIG_DTYPE_X == ge::DT_FLOAT16 && ge::FORMAT_FRACTAL_NZ == 29);
static_assert(asc::host::DataType::DT_INT32 == asc::host::DataType{3});

#include "Inputs/pick_tiling.h"

static_assert(std::is_same_v<float16_t, half> &&
              std::is_same_v<float32_t, float>);
static_assert(AscendC::AscendCUtils::GetC0Count(sizeof(half)) == 16);

constexpr int kHidden = 2;
static_assert(kHidden != optiling::kHidden);
static_assert(offsetof(Whole, part) == 24 && sizeof(Whole) == 40);

extern "C" __global__ __aicore__ void pick(GM_ADDR tiling) {
  if (TILING_KEY_IS(0)) {
    GET_TILING_DATA(data, tiling);
    AscendC::printf("whole %d %f\n", data.table[data.index], data.scale);
  } else if (TILING_KEY_IS(10000000000000000001UL)) {
    GET_TILING_DATA_MEMBER(Whole, part, part, tiling);
    GET_TILING_DATA_WITH_STRUCT(Part, first, tiling);
    AscendC::printf("member %d %d\n", part.small, first.small);
  } else if (TILING_KEY_LIST(2, 3)) {
    GET_TILING_DATA_PTR_WITH_STRUCT(Whole, data, tiling);
    COPY_TILING_WITH_STRUCT(Part, data->part, part);
    COPY_TILING_WITH_ARRAY(int32_t, 4, data->table, table);
    AscendC::printf("pointer %d %d\n", part->small, (*table)[3]);
  }
}

struct Plain {
  uint8_t first;
};

__global__ __aicore__ void plain(GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(Plain);
  REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 1", Whole);
  GET_TILING_DATA(data, tiling);
  Plain copy{1};
  const errno_t refused = memcpy_s(&copy, sizeof(copy), tiling, 2);
  AscendC::printf("refused %d %d\n", refused != EOK, copy.first);
  memset_s(&copy, sizeof(copy), 9, 2);
  AscendC::printf("filled %d\n", copy.first);
  memcpy_s(&copy, sizeof(copy), tiling, sizeof(copy));
  AscendC::printf("plain %d %d\n", data.first, copy.first);
}

int main() {
  optiling::Whole whole;
  const int32_t table[] = {10, 11, 12, 13};
  whole.set_index(2);
  whole.set_table(table);
  whole.part.set_small(7);
  whole.set_scale(whole.get_scale() + 0.5F);
  std::vector<uint8_t> bytes(whole.GetDataSize());
  whole.SaveToBuffer(bytes.data(), bytes.size());

  // A launch keeps the key that was set when it was queued.
  asc::Stream stream;
  stream.launch(pick, 1, bytes.data());
  for (const uint64_t key : {10000000000000000001UL, 3UL, 4UL}) {
    asc_abi::asc_rt_set_tiling_key(key);
    stream.launch(pick, 1, bytes.data());
  }
  stream.launch(plain, 1, bytes.data());
  stream.synchronize();
}

// CHECK: whole 12 0.5
// CHECK-NEXT: member 7 2
// CHECK-NEXT: pointer 7 13
// CHECK-NEXT: refused 1 0
// CHECK-NEXT: filled 9
// CHECK-NEXT: plain 2 2
