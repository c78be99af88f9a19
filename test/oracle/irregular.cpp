// Fields wrap, surplus mask bits are ignored and copies round down to blocks.
// The checker reports just that, so there is no checked run.
//
// RUN: %asc_cxx -O1 %s -o %t && %t

#include "Inputs/Cast.h"
#include "Inputs/Compare.h"
#include "Inputs/Copy.h"
#include "Inputs/Duplicate.h"
#include "Inputs/Elementwise.h"
#include "Inputs/Select.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  suite.checkIrregular<Binary<Sub, float>, WithScalar<Adds, half>,
                       Unary<Abs, float>>();
  suite.checkIrregular<Cast<half, float, kOnlyNone>, Duplicate<int32_t>>();
  suite.checkIrregular<Compare<half>, CompareScalar<float>,
                       CompareToRegister<float>>();
  suite.checkIrregular<Select<float, uint8_t>>();
  suite.checkIrregular<DataCopy<half, Route::In>, DataCopy<float, Route::Out>,
                       DataCopy<int8_t, Route::Within>>();
  return suite.finish();
}
