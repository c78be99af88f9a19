//===- Platform.cpp - What the platform classes ask -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Target.h"
#include "Support/Failure.h"
#include "asc/abi/chip_names.h"

using namespace asc_runtime;

asc_abi::Failure *asc_abi::asc_rt_describe_chip(const char *name,
                                                Chip *chip) noexcept {
  return catchFailure([&] {
           const Chip *named = name ? findChip(name) : nullptr;
           *chip = named ? *named : describeChip();
         })
      .release();
}
