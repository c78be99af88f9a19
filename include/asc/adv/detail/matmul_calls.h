//===- matmul_calls.h - A Matmul as the device sees it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CPU runs a model of Matmul, and the device the vendor's class. So each
// call issues the model's ops and then the op of the vendor's call, which is in
// dialect/IR/VendorMatmulOps.td. A target keeps one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_MATMUL_CALLS_H
#define ASC_ADV_DETAIL_MATMUL_CALLS_H

#include "../../detail/builtin.h"
#include "../matmul_config.h"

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
    call("vendor_matmul_declare", attr("policy", policy));
    declareType<A>();
    declareType<B>();
    declareType<C>();
    declareType<Bias>();
#define ASC_FIELD(TYPE, OURS, NAME, DEFAULT)                                   \
  if (config.OURS != adv::CFG_NORM.OURS)                                       \
    call("vendor_matmul_config", attr("setting", #NAME),                       \
         attr("value", config.OURS));
    ASC_MATMUL_CONFIG_FIELDS(ASC_FIELD)
#undef ASC_FIELD
    if (config.enable_mix_dual_master)
      refuse("'enableMixDualMaster'");
    if (A::ib_share && B::ib_share)
      refuse("Matmul that shares both A and B");
  }

  /// The op `name` for this object.
  template <class... Arguments>
  void call(const char *name, const Arguments &...arguments) const {
    op(name, id, arguments...);
  }

  /// The same with the attribute `sync`, which has to be a constant.
  template <class... Arguments>
  void callWithSync(bool sync, const char *name,
                    const Arguments &...arguments) const {
    if (sync)
      call(name, arguments..., attr("sync", true));
    else
      call(name, arguments..., attr("sync", false));
  }

  /// The same for a request of batches, which the cube core `reports` or not.
  template <class... Arguments>
  void requestBatches(bool sync, bool reports, const char *name,
                      const Arguments &...arguments) const {
    if (sync)
      call(name, arguments..., attr("mode", 0));
    else if (!reports)
      call(name, arguments..., attr("mode", 1));
    else
      call(name, arguments..., attr("mode", 2));
  }

  /// Makes it an error to emit the kernel, as the device has no `what`.
  void refuse(const char *what) const {
    call("vendor_matmul_refuse", attr("what", what));
  }

private:
  template <class Type>
  void declareType() const {
    call("vendor_matmul_type", attr("place", Type::position),
         attr("format", Type::format),
         attr("element", elementType<typename Type::dtype>),
         attr("is_trans", Type::is_trans), attr("layout", Type::layout),
         attr("ib_share", Type::ib_share));
  }

  int64_t id = 0;
  bool isDeclared = false;
};

} // namespace asc::detail::matmul

#endif // ASC_ADV_DETAIL_MATMUL_CALLS_H
