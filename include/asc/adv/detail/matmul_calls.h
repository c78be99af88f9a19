//===- matmul_calls.h - A Matmul as the device sees it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CPU runs a model of Matmul, and the device the vendor's class. So each
// call issues the model's ops and then names the vendor's call. A target keeps
// one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_MATMUL_CALLS_H
#define ASC_ADV_DETAIL_MATMUL_CALLS_H

#include "../../detail/builtin.h"
#include "../matmul_config.h"

/// The fields of `MatmulConfig`: the vendor's name, and ours.
// clang-format off
#define ASC_MATMUL_CONFIG_FIELDS(FIELD) \
  FIELD(doNorm, do_norm) \
  FIELD(doBasicBlock, do_basic_block) \
  FIELD(doMultiDataLoad, do_multi_data_load) \
  FIELD(basicM, basic_m) \
  FIELD(basicN, basic_n) \
  FIELD(basicK, basic_k) \
  FIELD(intrinsicsCheck, intrinsics_check) \
  FIELD(isNBatch, is_n_batch) \
  FIELD(enVecND2NZ, en_vec_nd2nz) \
  FIELD(doSpecialBasicBlock, do_special_basic_block) \
  FIELD(doMTE2Preload, do_mte2_preload) \
  FIELD(singleCoreM, single_core_m) \
  FIELD(singleCoreN, single_core_n) \
  FIELD(singleCoreK, single_core_k) \
  FIELD(stepM, step_m) \
  FIELD(stepN, step_n) \
  FIELD(baseMN, base_mn) \
  FIELD(singleCoreMN, single_core_mn) \
  FIELD(enUnitFlag, en_unit_flag) \
  FIELD(isPerTensor, is_per_tensor) \
  FIELD(hasAntiQuantOffset, has_anti_quant_offset) \
  FIELD(doIBShareNorm, do_ib_share_norm) \
  FIELD(doSpecialMDL, do_special_mdl) \
  FIELD(enableInit, enable_init) \
  FIELD(batchMode, batch_mode) \
  FIELD(enableEnd, enable_end) \
  FIELD(enableGetTensorC, enable_get_tensor_c) \
  FIELD(enableSetOrgShape, enable_set_org_shape) \
  FIELD(enableSetBias, enable_set_bias) \
  FIELD(enableSetTail, enable_set_tail) \
  FIELD(enableQuantVector, enable_quant_vector) \
  FIELD(enableSetDefineData, enable_set_define_data) \
  FIELD(iterateMode, iterate_mode) \
  FIELD(enableReuse, enable_reuse) \
  FIELD(enableUBReuse, enable_ub_reuse) \
  FIELD(enableL1CacheUB, enable_l1_cache_ub) \
  FIELD(intraBlockPartSum, intra_block_part_sum) \
  FIELD(iterateOrder, iterate_order) \
  FIELD(scheduleType, schedule_type) \
  FIELD(enableDoubleCache, enable_double_cache) \
  FIELD(isBiasBatch, is_bias_batch) \
  FIELD(enableStaticPadZeros, enable_static_pad_zeros) \
  FIELD(isPartialOutput, is_partial_output) \
  FIELD(enableMixDualMaster, enable_mix_dual_master) \
  FIELD(isA2B2Shared, is_a2b2_shared) \
  FIELD(isEnableChannelSplit, is_enable_channel_split) \
  FIELD(enableKdimReorderLoad, enable_kdim_reorder_load) \
  FIELD(isCO1Shared, is_co1_shared) \
  FIELD(sharedCO1BufferSize, shared_co1_buffer_size) \
  FIELD(bmmOutMode, batch_out_mode)
// clang-format on

namespace asc::detail::matmul {

/// Marks sync that the vendor's library issues by itself.
inline Token modelled() { return attr("asc.modelled", 1); }

/// Stands for one object of the vendor's Matmul class.
class Twin {
public:
  /// Describes the object, unless that is done.
  template <class A, class B, class C, class Bias>
  void declare(const adv::MatmulConfig &config, MatmulPolicy policy) {
    if (isDeclared)
      return;
    isDeclared = true;
    id = builtin<int64_t>("unique_id");
    declareType<A>();
    declareType<B>();
    declareType<C>();
    declareType<Bias>();
    call("policy", static_cast<int64_t>(policy));
#define ASC_FIELD(NAME, OURS)                                                  \
  if (config.OURS != adv::CFG_NORM.OURS)                                       \
    call("config." #NAME, static_cast<int64_t>(config.OURS));
    ASC_MATMUL_CONFIG_FIELDS(ASC_FIELD)
#undef ASC_FIELD
    if (config.enable_mix_dual_master)
      call("!'enableMixDualMaster'");
    if (A::ib_share && B::ib_share)
      call("!Matmul that shares both A and B");
  }

  /// Calls the member function `name`. After a '!' stands what the device
  /// cannot do, and "register" is `REGIST_MATMUL_OBJ`.
  template <class... Arguments>
  void call(const char *name, const Arguments &...arguments) const {
    op("matmul_call", id, arguments..., attr("call", name));
  }

  /// Calls `first` if `takesFirst`, else `second`. A name has to be a constant.
  template <class... Arguments>
  void callEither(bool takesFirst, const char *first, const char *second,
                  const Arguments &...arguments) const {
    if (takesFirst)
      call(first, arguments...);
    else
      call(second, arguments...);
  }

private:
  template <class Type>
  void declareType() const {
    call("type", static_cast<int64_t>(Type::position),
         static_cast<int64_t>(Type::format), elementType<typename Type::dtype>,
         int64_t{Type::is_trans}, static_cast<int64_t>(Type::layout),
         int64_t{Type::ib_share});
  }

  int64_t id = 0;
  bool isDeclared = false;
};

} // namespace asc::detail::matmul

#endif // ASC_ADV_DETAIL_MATMUL_CALLS_H
