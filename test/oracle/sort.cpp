// The sorts, the merges and what feeds and splits them agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Sort.h"

using namespace oracle;
using asc::half;

static_assert(asc::get_sort_len<half>(3) == 12);
static_assert(asc::get_sort_len<float>(3) == 6);

int main() {
  Suite suite(100);
  suite.check<Sort<half>, MrgSort<half>, Extract<half>>();
  suite.check<Sort<float>, MrgSort<float>, Extract<float>>();
  return suite.finish();
}
