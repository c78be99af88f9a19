// Reductions of each repeat, block and pair agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Reduce.h"

using namespace oracle;

template <Group kGroup, Fold... kFolds>
void checkFolds(Suite &suite) {
  suite.check<ReduceGroups<asc::half, kGroup, kFolds>...>();
  suite.check<ReduceGroups<float, kGroup, kFolds>...>();
  suite.checkIrregular<ReduceGroups<float, kGroup, kFolds>...>();
}

int main() {
  Suite suite(150);
  checkFolds<Group::Repeat, Fold::Sum, Fold::Max, Fold::Min>(suite);
  checkFolds<Group::Block, Fold::Sum, Fold::Max, Fold::Min>(suite);
  checkFolds<Group::Pair, Fold::Sum>(suite);
  return suite.finish();
}
