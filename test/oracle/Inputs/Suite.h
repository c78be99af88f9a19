//===- Suite.h - Compares ops with their models ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An op is a struct with four static functions:
//
//   std::string name();
//   void draw(Case &);                      picks a call and its inputs
//   void issue(const Call &, uint8_t *);    calls the builtin, on the core
//   void model(const Call &, Machine &);    says what the call must do
//
// ASC_TEST_SEED picks other cases, and ASC_TEST_CASES says how many each op
// gets. A checked build runs a few of the same cases.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_SUITE_H
#define ORACLE_SUITE_H

#include "Case.h"
#include "Device.h"
#include "Report.h"

#include <cstdlib>
#include <string>

namespace oracle {

/// Spells an op's name, such as `cast<half, float>`.
template <typename First, typename... Rest>
std::string nameOf(const char *builtin) {
  std::string name = std::string(builtin) + "<" + kFormat<First>.name;
  ((name += std::string(", ") + kFormat<Rest>.name), ...);
  return name + ">";
}

class Suite {
public:
  explicit Suite(int64_t casesPerOp = 200)
      : seed(fromEnvironment("ASC_TEST_SEED", 1)),
        cases(fromEnvironment("ASC_TEST_CASES",
                              kChecked ? std::min(casesPerOp, kCheckedCases)
                                       : casesPerOp)),
        noise(kUbBytes + kGlobalBytes) {
    Random random(seed);
    for (uint8_t &byte : noise)
      byte = random.next();
  }

  template <typename... Ops>
  void check() {
    (run({Ops::name(), Ops::draw, Ops::model, runOnCore<Ops>}, cases), ...);
  }

  /// Also passes arguments that the hardware wraps or ignores. The checker
  /// reports those, so a checked build leaves them out.
  template <typename... Ops>
  void checkIrregular() {
    if constexpr (!kChecked)
      (run({Ops::name(), Ops::draw, Ops::model, runOnCore<Ops>, true}, cases),
       ...);
  }

  /// Runs the cases of `Op::drawSweep`, which cover a range of inputs.
  template <typename... Ops>
  void sweep() {
    (run({Ops::name() + " sweep", Ops::drawSweep, Ops::model, runOnCore<Ops>},
         kChecked ? 1 : Ops::kSweepCases),
     ...);
  }

  /// The exit status.
  int finish() const {
    std::printf("%" PRId64 " cases, %d ops failed\n", casesRun, failures);
    return failures != 0 || casesRun == 0;
  }

private:
  static constexpr int64_t kCheckedCases = 20;

  struct Subject {
    std::string name;
    void (*draw)(Case &);
    void (*model)(const Call &, Machine &);
    void (*kernel)(Call, uint8_t *, Probe, Readings *, const Operand *,
                   int64_t);
    bool irregular = false;
  };

  static uint64_t fromEnvironment(const char *name, uint64_t otherwise) {
    const char *text = std::getenv(name);
    return text ? std::strtoull(text, nullptr, 0) : otherwise;
  }

  /// Stops at the first failure: later ones mostly have the same cause.
  void run(const Subject &subject, int64_t count) {
    // Seeding by name keeps an op's cases when others are added.
    uint64_t hash = seed;
    for (char letter : subject.name)
      hash = Random(hash ^ letter).next();
    Random random(hash);

    for (int64_t index = 0; index < count;) {
      Case drawn(random, index, subject.irregular, noise);
      subject.draw(drawn);
      if (!drawn.fits())
        continue;
      Machine expected(drawn.memory, drawn.call.before);
      subject.model(drawn.call, expected);
      if (kChecked)
        expected.zeroGarbage();
      ++index;
      ++casesRun;
      if (!agrees(subject, drawn, expected, Probe::Mask) ||
          !agrees(subject, drawn, expected, Probe::Mode)) {
        ++failures;
        return;
      }
    }
  }

  bool agrees(const Subject &subject, const Case &drawn, Machine &expected,
              Probe probe) {
    const auto report = [&](const char *problem) {
      std::fprintf(
          stderr, "FAIL: %s, ASC_TEST_SEED=%" PRIu64 ", case %" PRId64 ": %s\n",
          subject.name.c_str(), seed, drawn.index, problem);
      printCall(drawn.call);
    };

    actual = drawn.memory;
    Readings readings{};
    if (const auto error =
            asc::try_launch(subject.kernel, 1, drawn.call, actual.data(), probe,
                            &readings, expected.garbage.data(),
                            static_cast<int64_t>(expected.garbage.size()))) {
      report(error->what());
      return false;
    }

    expected.tolerate(actual);
    if (actual != expected.memory) {
      report("wrong memory");
      printDifference(drawn.call, drawn.memory, expected.memory, actual);
      return false;
    }

    const State state = interpret(readings, probe, expected.state);
    if (!sameState(state, expected.state)) {
      report("wrong registers");
      printState("expected", expected.state);
      printState("actual", state);
      return false;
    }
    return true;
  }

  /// Overwrites in `state` what the probe has seen.
  static State interpret(const Readings &readings, Probe probe, State state) {
    uint64_t lanes[2] = {};
    for (int lane = 0; lane < 128; ++lane)
      lanes[lane / 64] |= uint64_t{readings.lanes[lane] != 0} << (lane % 64);
    if (probe == Probe::Mask)
      setMask(state, lanes[0], lanes[1]);
    else
      state.counter = lanes[0] == lowBits(kModeProbeMask);
    std::copy_n(readings.cmpMask, 2, state.cmpMask);
    return state;
  }

  static bool sameState(const State &a, const State &b) {
    return a.counter == b.counter && std::equal(a.mask, a.mask + 2, b.mask) &&
           std::equal(a.cmpMask, a.cmpMask + 2, b.cmpMask);
  }

  uint64_t seed;
  int64_t cases;
  /// What memory holds outside a case's inputs.
  Memory noise;
  Memory actual;
  int64_t casesRun = 0;
  int failures = 0;
};

} // namespace oracle

#endif // ORACLE_SUITE_H
