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
#define ASC_FIELD(TYPE, OURS, NAME, DEFAULT)                                   \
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
