//===- matmul_config.h - Operand types and options of a Matmul ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_MATMUL_CONFIG_H
#define ASC_ADV_MATMUL_CONFIG_H

#include "../types.h"

/// The fields of `MatmulConfig`, in the vendor's order: the type, our name, the
/// vendor's name and the default.
// clang-format off
#define ASC_MATMUL_CONFIG_FIELDS(FIELD) \
  FIELD(bool, do_norm, doNorm, true) \
  FIELD(bool, do_basic_block, doBasicBlock, false) \
  FIELD(bool, do_multi_data_load, doMultiDataLoad, false) \
  FIELD(int64_t, basic_m, basicM, 0) \
  FIELD(int64_t, basic_n, basicN, 0) \
  FIELD(int64_t, basic_k, basicK, 0) \
  FIELD(bool, intrinsics_check, intrinsicsCheck, false) \
  FIELD(bool, is_n_batch, isNBatch, false) \
  FIELD(bool, en_vec_nd2nz, enVecND2NZ, false) \
  FIELD(bool, do_special_basic_block, doSpecialBasicBlock, false) \
  FIELD(int64_t, do_mte2_preload, doMTE2Preload, 0) \
  FIELD(int64_t, single_core_m, singleCoreM, 0) \
  FIELD(int64_t, single_core_n, singleCoreN, 0) \
  FIELD(int64_t, single_core_k, singleCoreK, 0) \
  FIELD(int64_t, step_m, stepM, 0) \
  FIELD(int64_t, step_n, stepN, 0) \
  FIELD(int64_t, base_mn, baseMN, 0) \
  FIELD(int64_t, single_core_mn, singleCoreMN, 0) \
  FIELD(bool, en_unit_flag, enUnitFlag, true) \
  FIELD(bool, is_per_tensor, isPerTensor, false) \
  FIELD(bool, has_anti_quant_offset, hasAntiQuantOffset, false) \
  FIELD(bool, do_ib_share_norm, doIBShareNorm, false) \
  FIELD(bool, do_special_mdl, doSpecialMDL, false) \
  FIELD(bool, enable_init, enableInit, true) \
  FIELD(BatchMode, batch_mode, batchMode, BatchMode::BATCH_LESS_THAN_L1) \
  FIELD(bool, enable_end, enableEnd, true) \
  FIELD(bool, enable_get_tensor_c, enableGetTensorC, true) \
  FIELD(bool, enable_set_org_shape, enableSetOrgShape, true) \
  FIELD(bool, enable_set_bias, enableSetBias, true) \
  FIELD(bool, enable_set_tail, enableSetTail, true) \
  FIELD(bool, enable_quant_vector, enableQuantVector, true) \
  FIELD(bool, enable_set_define_data, enableSetDefineData, true) \
  FIELD(IterateMode, iterate_mode, iterateMode, \
        IterateMode::ITERATE_MODE_DEFAULT) \
  FIELD(bool, enable_reuse, enableReuse, true) \
  FIELD(bool, enable_ub_reuse, enableUBReuse, false) \
  FIELD(bool, enable_l1_cache_ub, enableL1CacheUB, false) \
  FIELD(bool, intra_block_part_sum, intraBlockPartSum, false) \
  FIELD(IterateOrder, iterate_order, iterateOrder, IterateOrder::UNDEF) \
  FIELD(ScheduleType, schedule_type, scheduleType, \
        ScheduleType::INNER_PRODUCT) \
  FIELD(bool, enable_double_cache, enableDoubleCache, false) \
  FIELD(bool, is_bias_batch, isBiasBatch, true) \
  FIELD(bool, enable_static_pad_zeros, enableStaticPadZeros, false) \
  FIELD(bool, is_partial_output, isPartialOutput, false) \
  FIELD(bool, enable_mix_dual_master, enableMixDualMaster, false) \
  FIELD(bool, is_a2b2_shared, isA2B2Shared, false) \
  FIELD(bool, is_enable_channel_split, isEnableChannelSplit, false) \
  FIELD(bool, enable_kdim_reorder_load, enableKdimReorderLoad, false) \
  FIELD(bool, is_co1_shared, isCO1Shared, false) \
  FIELD(int64_t, shared_co1_buffer_size, sharedCO1BufferSize, 65536) \
  FIELD(BatchOutMode, batch_out_mode, bmmOutMode, BatchOutMode::SINGLE_BATCH)
// clang-format on

namespace asc {

/// How a matrix is stored. `ND` is row major, `ND_ALIGN` pads each row to 32
/// bytes, and `NZ` holds fractals, down the columns.
enum class CubeFormat {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  COLUMN_MAJOR,
  ROW_MAJOR = ND,
};

/// The order of the axes of a batch of matrices.
enum class LayoutMode { NONE, NORMAL, BSNGD, SBNGD, BNGS1S2 };

/// How much of a `NORMAL` batch fits L1.
enum class BatchMode {
  NONE,
  BATCH_LESS_THAN_L1,
  BATCH_LARGE_THAN_L1,
  SINGLE_LARGE_THAN_L1,
};

/// Whether the results of a batch leave L0C one by one or together.
enum class BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };

/// Which of the `iterate` calls a Matmul is built for.
enum class IterateMode : uint8_t {
  ITERATE_MODE_NORMAL = 1,
  ITERATE_MODE_ALL = 2,
  ITERATE_MODE_BATCH = 4,
  ITERATE_MODE_N_BATCH = 8,
  ITERATE_MODE_DEFAULT = 255,
};

/// The order of tiles. `UNDEF` leaves it to the tiling.
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };

/// `OUTER_PRODUCT` computes two tiles from each block of one operand.
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };

/// The template that `adv::get_mm_config` picks.
enum class MatmulConfigMode {
  CONFIG_NORM = 1,
  CONFIG_MDL,
  CONFIG_SPECIALMDL,
  CONFIG_IBSHARE,
};

/// Which tiles a Matmul computes, and how it buffers them.
enum class MatmulPolicy {
  MatmulPolicy,
  TrianUpperMatmulPolicy,
  TrianLowerMatmulPolicy,
  NBuffer33MatmulPolicy,
};

namespace adv {

using asc::CubeFormat;
using asc::LayoutMode;

/// Where an operand of a Matmul is, and how it is stored.
template <TPosition Position, CubeFormat Format, class T, bool IsTrans = false,
          LayoutMode Layout = LayoutMode::NONE, bool IbShare = false>
struct MatmulType {
  using dtype = T;
  static constexpr TPosition position = Position;
  static constexpr CubeFormat format = Format;
  static constexpr bool is_trans = IsTrans;
  static constexpr LayoutMode layout = Layout;
  /// Whether the two vector cores of a cube core pass the same matrix.
  static constexpr bool ib_share = IbShare;
};

/// The compile-time options of a Matmul. A size of 0 leaves it to the tiling.
/// `intrinsics_check` allows rows of more than 65535 elements.
struct MatmulConfig {
#define ASC_FIELD(TYPE, NAME, VENDORS, DEFAULT) TYPE NAME = DEFAULT;
  ASC_MATMUL_CONFIG_FIELDS(ASC_FIELD)
#undef ASC_FIELD
};

/// The Norm template, which loads a base block at a time.
constexpr MatmulConfig
get_normal_config(bool intrinsics_limit = false, bool batch_loop = false,
                  bool is_vec_nd2_nz = false,
                  BatchMode bmm_mode = BatchMode::BATCH_LESS_THAN_L1,
                  bool is_msg_reuse = true,
                  IterateOrder iterate_order = IterateOrder::ORDER_M,
                  ScheduleType schedule_type = ScheduleType::INNER_PRODUCT,
                  bool en_unit_flag = true) {
  MatmulConfig config;
  config.intrinsics_check = intrinsics_limit;
  config.is_n_batch = batch_loop;
  config.en_vec_nd2nz = is_vec_nd2_nz;
  config.batch_mode = bmm_mode;
  config.enable_reuse = is_msg_reuse;
  config.iterate_order = iterate_order;
  config.schedule_type = schedule_type;
  config.en_unit_flag = en_unit_flag;
  return config;
}

/// The MDL template, which loads a step of base blocks at a time.
constexpr MatmulConfig
get_mdl_config(bool intrinsics_limit = false, bool batch_loop = false,
               int64_t do_mte2_preload = 0, bool is_vec_nd2_nz = false,
               bool is_per_tensor = false, bool has_anti_quant_offset = false,
               bool en_unit_flag = false, bool is_msg_reuse = true,
               bool enable_ub_reuse = true, bool enable_l1_cache_ub = false,
               bool enable_mix_dual_master = false,
               bool enable_kdim_reorder_load = false) {
  MatmulConfig config = get_normal_config(
      intrinsics_limit, batch_loop, is_vec_nd2_nz, BatchMode::NONE,
      is_msg_reuse, IterateOrder::UNDEF, {}, en_unit_flag);
  config.do_norm = false;
  config.do_multi_data_load = true;
  config.do_mte2_preload = do_mte2_preload;
  config.is_per_tensor = is_per_tensor;
  config.has_anti_quant_offset = has_anti_quant_offset;
  config.enable_ub_reuse = enable_ub_reuse;
  config.enable_l1_cache_ub = enable_l1_cache_ub;
  config.enable_mix_dual_master = enable_mix_dual_master;
  config.enable_kdim_reorder_load = enable_kdim_reorder_load;
  return config;
}

/// MDL with two steps along N while B's K is not all in L1.
constexpr MatmulConfig
get_special_mdl_config(bool intrinsics_limit = false, bool batch_loop = false,
                       int64_t do_mte2_pre_load = 0, bool is_vec_nd2_nz = false,
                       bool is_per_tensor = false,
                       bool has_anti_quant_offset = false) {
  MatmulConfig config =
      get_mdl_config(intrinsics_limit, batch_loop, do_mte2_pre_load,
                     is_vec_nd2_nz, is_per_tensor, has_anti_quant_offset);
  config.do_multi_data_load = false;
  config.do_special_mdl = true;
  return config;
}

/// The template for a constant base block that divides the shape.
constexpr MatmulConfig
get_basic_config(int64_t basic_m, int64_t basic_n, int64_t basic_k,
                 bool intrinsics_limit = false, bool batch_loop = false,
                 BatchMode bmm_mode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config{
      false,     true, false, basic_m, basic_n, basic_k, intrinsics_limit,
      batch_loop};
  config.batch_mode = bmm_mode;
  return config;
}

/// The same with a constant share and constant steps.
constexpr MatmulConfig
get_special_basic_config(int64_t basic_m, int64_t basic_n, int64_t basic_k,
                         int64_t single_core_m, int64_t single_core_n,
                         int64_t single_core_k, int64_t step_m, int64_t step_n,
                         bool intrinsics_limit = false, bool batch_loop = false,
                         BatchMode bmm_mode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config = get_basic_config(
      basic_m, basic_n, basic_k, intrinsics_limit, batch_loop, bmm_mode);
  config.do_basic_block = false;
  config.do_special_basic_block = true;
  config.single_core_m = single_core_m;
  config.single_core_n = single_core_n;
  config.single_core_k = single_core_k;
  config.step_m = step_m;
  config.step_n = step_n;
  return config;
}

/// The template in which two vector cores share an operand in L1.
constexpr MatmulConfig
get_ib_share_norm_config(bool intrinsics_limit = false, bool batch_loop = false,
                         bool is_vec_nd2_nz = false,
                         BatchMode bmm_mode = BatchMode::BATCH_LESS_THAN_L1,
                         bool is_double_cache = false,
                         bool en_unit_flag = true) {
  MatmulConfig config =
      get_normal_config(intrinsics_limit, batch_loop, is_vec_nd2_nz, bmm_mode,
                        true, IterateOrder::UNDEF, {}, en_unit_flag);
  config.do_norm = false;
  config.do_ib_share_norm = true;
  config.enable_double_cache = is_double_cache;
  return config;
}

/// The Norm template with its defaults.
inline constexpr MatmulConfig CFG_NORM{};
/// The MDL template with its defaults.
inline constexpr MatmulConfig CFG_MDL = get_mdl_config();
/// The template for a shared operand, with its defaults.
inline constexpr MatmulConfig CFG_IBSHARE_NORM = get_ib_share_norm_config();

/// A constant share and base block, for `get_mm_config`.
struct MatmulShapeParams {
  int64_t single_core_m = 0;
  int64_t single_core_n = 0;
  int64_t single_core_k = 0;
  int64_t basic_m = 0;
  int64_t basic_n = 0;
  int64_t basic_k = 0;
};

/// The options for a quantised B, for `get_mm_config`.
struct MatmulQuantParams {
  bool is_per_tensor = false;
  bool has_anti_quant_offset = false;
};

/// The options for batches, for `get_mm_config`.
struct MatmulBatchParams {
  bool is_n_batch = false;
  BatchMode batch_mode = BatchMode::BATCH_LESS_THAN_L1;
  bool is_bias_batch = false;
};

/// The other options, for `get_mm_config`.
struct MatmulFuncParams {
  bool intrinsics_limit = false;
  bool en_vec_nd2_nz = false;
  bool enable_double_cache = false;
  bool enable_l1_cache = false;
  int64_t do_mte2_pre_load = 0;
  IterateOrder iterate_order = IterateOrder::ORDER_M;
  ScheduleType schedule_type = ScheduleType::INNER_PRODUCT;
  bool enable_reuse = true;
  bool enable_ub_reuse = false;
  bool is_partial_output = false;
  bool is_a2_b2_shared = false;
  bool is_enable_channel_split = false;
  bool enable_kdim_reorder_load = false;
};

/// Norm, changed by any of a `MatmulConfigMode` and the four structs above, in
/// any order.
template <class... Parts>
constexpr MatmulConfig get_mm_config(const Parts &...parts) {
  struct Builder {
    constexpr void add(MatmulConfigMode mode) {
      c.do_norm = mode == MatmulConfigMode::CONFIG_NORM;
      c.do_multi_data_load = mode == MatmulConfigMode::CONFIG_MDL;
      c.do_special_mdl = mode == MatmulConfigMode::CONFIG_SPECIALMDL;
      c.do_ib_share_norm = mode == MatmulConfigMode::CONFIG_IBSHARE;
    }
    constexpr void add(const MatmulShapeParams &p) {
      c.single_core_m = p.single_core_m;
      c.single_core_n = p.single_core_n;
      c.single_core_k = p.single_core_k;
      c.basic_m = p.basic_m;
      c.basic_n = p.basic_n;
      c.basic_k = p.basic_k;
    }
    constexpr void add(const MatmulQuantParams &p) {
      c.is_per_tensor = p.is_per_tensor;
      c.has_anti_quant_offset = p.has_anti_quant_offset;
    }
    constexpr void add(const MatmulBatchParams &p) {
      c.is_n_batch = p.is_n_batch;
      c.batch_mode = p.batch_mode;
      c.is_bias_batch = p.is_bias_batch;
    }
    constexpr void add(const MatmulFuncParams &p) {
      c.intrinsics_check = p.intrinsics_limit;
      c.en_vec_nd2nz = p.en_vec_nd2_nz;
      c.enable_double_cache = p.enable_double_cache;
      c.enable_l1_cache_ub = p.enable_l1_cache;
      c.do_mte2_preload = p.do_mte2_pre_load;
      c.iterate_order = p.iterate_order;
      c.schedule_type = p.schedule_type;
      c.enable_reuse = p.enable_reuse;
      c.enable_ub_reuse = p.enable_ub_reuse;
      c.is_partial_output = p.is_partial_output;
      c.is_a2b2_shared = p.is_a2_b2_shared;
      c.is_enable_channel_split = p.is_enable_channel_split;
      c.enable_kdim_reorder_load = p.enable_kdim_reorder_load;
    }
    MatmulConfig c;
  } builder{};
  (builder.add(parts), ...);
  return builder.c;
}

} // namespace adv
} // namespace asc

#endif // ASC_ADV_MATMUL_CONFIG_H
