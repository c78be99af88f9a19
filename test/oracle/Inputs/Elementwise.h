//===- Elementwise.h - Ops that map lanes to lanes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A new one takes a line of ORACLE_FUNCTION here and a line of checkTypes in a
// test.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_ELEMENTWISE_H
#define ORACLE_ELEMENTWISE_H

#include "Suite.h"
#include "Sweep.h"

namespace oracle {

/// Pairs `asc::builtin` with its value, an expression in the Reals `a` and `b`,
/// from which the result may be `ulps` away.
#define ORACLE_FUNCTION(Name, builtin, expression, ulps)                       \
  struct Name {                                                                \
    static constexpr const char *kName = #builtin;                             \
    static constexpr int kUlps = ulps;                                         \
    static Real value(Real a, [[maybe_unused]] Real b) { return expression; }  \
    template <typename... Args>                                                \
    static void call(const Args &...args) {                                    \
      asc::builtin(args...);                                                   \
    }                                                                          \
  }

ORACLE_FUNCTION(Add, add, a + b, 0);
ORACLE_FUNCTION(Sub, sub, a - b, 0);
ORACLE_FUNCTION(Mul, mul, (a * b), 0);
ORACLE_FUNCTION(Div, div, a / b, 0);
ORACLE_FUNCTION(Max, max, maximum(a, b), 0);
ORACLE_FUNCTION(Min, min, minimum(a, b), 0);
ORACLE_FUNCTION(Adds, adds, a + b, 0);
ORACLE_FUNCTION(Muls, muls, (a * b), 0);
ORACLE_FUNCTION(Maxs, maxs, maximum(a, b), 0);
ORACLE_FUNCTION(Mins, mins, minimum(a, b), 0);
ORACLE_FUNCTION(Abs, abs, std::fabs(a), 0);
ORACLE_FUNCTION(Relu, relu, maximum(a, 0), 0);
ORACLE_FUNCTION(Sqrt, sqrt, std::sqrt(a), 0);
ORACLE_FUNCTION(Exp, exp, std::exp(static_cast<double>(a)), 2);
ORACLE_FUNCTION(Ln, ln, std::log(static_cast<double>(a)), 2);

/// What follows `dst` and the first source in a call.
enum class Second { None, Scalar, Tensor };

constexpr Strides stridesOf(Second second) {
  return second == Second::Tensor ? Strides::Binary : Strides::Unary;
}

inline void drawElementwise(Case &drawn, const Format &format, Second second) {
  Call &call = drawn.call;
  drawn.drawForm(lanesOf(format), Form::Count,
                 second == Second::None ? Form::BitsAsIs : Form::CountAsIs);
  const Walk walk = previewCall(call, lanesOf(format), stridesOf(second));
  if (second == Second::Tensor) {
    drawn.drawSources(format, walk);
    drawn.drawDestination(format, walk, {call.src0, call.src1});
    return;
  }
  call.scalar = drawn.drawElement(format);
  drawn.drawSource(call.src0, format, walk);
  drawn.drawDestination(format, walk, {call.src0});
}

inline void modelElementwise(const Call &call, Machine &machine,
                             const Format &format, Second second,
                             Real (*value)(Real, Real), int ulps) {
  const Walk walk =
      beginCall(machine.state, call, lanesOf(format), stridesOf(second));
  walk.forEach([&](int64_t repeat, int64_t lane) {
    const auto at = [&](const Operand &operand) {
      return walk.locate(operand, format, repeat, lane);
    };
    const Real a = machine.load(at(call.src0), format);
    const Real b = second == Second::Tensor
                       ? machine.load(at(call.src1), format)
                       : format.decode(call.scalar);
    machine.storeNear(at(call.dst), format, value(a, b), ulps);
  });
}

template <Second second, typename Function, typename T>
struct Elementwise {
  static std::string name() { return nameOf<T>(Function::kName); }

  static void draw(Case &drawn) { drawElementwise(drawn, kFormat<T>, second); }

  static constexpr int64_t kSweepCases = kSweepChunks;
  static void drawSweep(Case &drawn) {
    static_assert(second == Second::None);
    drawSweepChunk(drawn, kFormat<T>, kFormat<T>);
  }

  static void issue(const Call &call, uint8_t *) {
    const auto dst = local<T>(call.dst), src = local<T>(call.src0);
    const auto builtin = [&](const auto &...tail) {
      if constexpr (second == Second::None)
        Function::call(dst, src, tail...);
      else if constexpr (second == Second::Scalar)
        Function::call(dst, src, fromBits<T>(call.scalar), tail...);
      else
        Function::call(dst, src, local<T>(call.src1), tail...);
    };
    if constexpr (second != Second::None)
      if (call.form == Form::CountAsIs)
        return builtin(call.count, false);
    if constexpr (second == Second::Tensor)
      inForm(call, builtin, binaryParams(call));
    else
      inForm(call, builtin, unaryParams(call));
  }

  static void model(const Call &call, Machine &machine) {
    modelElementwise(call, machine, kFormat<T>, second, Function::value,
                     Function::kUlps);
  }
};

template <typename Function, typename T>
using Unary = Elementwise<Second::None, Function, T>;
template <typename Function, typename T>
using WithScalar = Elementwise<Second::Scalar, Function, T>;
template <typename Function, typename T>
using Binary = Elementwise<Second::Tensor, Function, T>;

template <template <typename, typename> class Shape, typename Function,
          typename... Types>
void checkTypes(Suite &suite) {
  suite.check<Shape<Function, Types>...>();
}

} // namespace oracle

#endif // ORACLE_ELEMENTWISE_H
