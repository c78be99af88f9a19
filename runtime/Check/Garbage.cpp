//===- Garbage.cpp - Finds uninitialized reads ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Garbage.h"

#include "Core/Core.h"

#include <cstring>
#include <utility>

using namespace asc_runtime;
using Rule = asc_abi::GarbageRule;
using Sink = asc_abi::GarbageSink;

// The origins that every block starts with.
constexpr Origin kNeverWritten = 1, kUnknown = 2;

Garbage::Garbage(Checker &checker) : Part(checker) {
  stories = {{Cause::Unknown}, {Cause::NeverWritten}, {Cause::Unknown}};
  for (const SpaceInfo &space : kSpaces)
    shadows.emplace_back(space.bytes + asc_abi::kUbSlackBytes);
}

bool Garbage::beginBlock() {
  stories.erase(stories.begin() + kUnknown + 1, stories.end());
  for (size_t space = 0; space < shadows.size(); ++space)
    shadows[space].reset(kSpaces[space].bytes, kNeverWritten);
  nextOperand = {};
  fillCmpMask();
  return true;
}

void Garbage::onReserve(const Tensor &tensor) {
  shadows[static_cast<size_t>(Space::Ub)].fill(
      tensor.offset, tensor.offset + tensor.bytes,
      intern({Cause::NeverWritten, tensor.site, tensor.name}));
}

void Garbage::fillCmpMask() {
  shadows[static_cast<size_t>(Space::CmpMask)].fill(
      0, Shadow::kBlock, std::exchange(nextOperand, {}).origin);
}

void Garbage::spoil(Site site, const uint8_t *address, int64_t bytes,
                    const char *what) {
  if (bytes <= 0)
    return;
  const int64_t start = address - getData(Space::Ub);
  shadows[static_cast<size_t>(Space::Ub)].fill(
      start, start + bytes, intern({Cause::LibraryCall, site, what}));
}

void Garbage::onOp(const Op &op) {
  operand = std::exchange(nextOperand, {});
  replayed = nullptr;
  if (op.size() == 0)
    return;
  if (op[0].isGlobal())
    return checkLeaving(op);
  switch (const auto rule = static_cast<Rule>(op.info->flow)) {
  case Rule::Clean:
    return cleanWrites(op);
  case Rule::LanesTimesScalar:
    if (operand.origin == kClean && op.getOperand(2) == 0)
      return cleanWrites(op);
    return flowByLane(op, /*selects=*/false);
  case Rule::Lanes:
  case Rule::Select:
    return flowByLane(op, rule == Rule::Select);
  case Rule::LanesSpoilingSources:
    flowByLane(op, /*selects=*/false);
    for (const Access *source = op.begin() + 1; source != op.end(); ++source)
      if (getStart(*source) != getStart(op[0]))
        spoilScratch(op, *source);
    return;
  case Rule::BitCopy:
  case Rule::BitAnd:
  case Rule::BitOr:
    return flowByBit(op, rule);
  case Rule::Quantize:
    return quantize(op);
  case Rule::ReduceAll:
    return reduceAll(op);
  case Rule::ReduceRepeats:
    return reduceGroups(op, op.info->lanes, op[0].words->width);
  case Rule::ReduceBlocks:
  case Rule::ReducePairs: {
    const int64_t bytes = op[1].info->elementBits / 8;
    return reduceGroups(
        op, rule == Rule::ReducePairs ? 2 : Shadow::kBlock / bytes, bytes);
  }
  case Rule::CopyRows:
    return copyRows(op);
  case Rule::PadRows:
    return padRows(op);
  case Rule::Store:
    return store(op);
  case Rule::Load:
    return load(op);
  case Rule::Replay:
    return replay(op, op.size());
  case Rule::Gather:
    return gather(op);
  case Rule::GatherByBits:
    return gatherByBits(op);
  case Rule::SortGroups:
  case Rule::SortAll:
    return sort(op, rule == Rule::SortAll);
  case Rule::Merge:
    return merge(op);
  case Rule::Multiply:
    return multiply(op);
  case Rule::ConvertSums:
    return convertSums(op);
  }
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

const uint8_t *Garbage::getData(Space space) const {
  const CoreState &core = checker.getCore();
  return space == Space::CmpMask ? core.cmpMask
                                 : core.ub + getInfo(space).start;
}

Origin Garbage::findInSpan(const Access &access) {
  return access.isGlobal()
             ? kClean
             : getShadow(access).findOrigin(access.span.begin, access.span.end);
}

Origin Garbage::findInRuns(const Access &access, int64_t *address) {
  if (findInSpan(access) == kClean)
    return kClean;
  const Shadow &shadow = getShadow(access);
  Origin origin = kClean;
  access.forEachRun([&](int64_t begin, int64_t end) {
    const int64_t at = origin == kClean ? shadow.findGarbage(begin, end) : end;
    if (at == end)
      return;
    origin = shadow.getOrigin(at);
    if (address)
      *address = at;
  });
  return origin;
}

void Garbage::fill(const Access &access, Origin origin) {
  if (!access.isDense && origin == kClean && findInSpan(access) == kClean)
    return;
  Shadow &shadow = getShadow(access);
  access.forEachRun(
      [&](int64_t begin, int64_t end) { shadow.fill(begin, end, origin); });
}

void Garbage::cleanWrites(const Op &op) {
  for (const Access &access : op)
    if (access.writes() && !access.isGlobal())
      fill(access, kClean);
}

void Garbage::spoilScratch(const Op &op, const Access &access) {
  fill(access, intern({Cause::Scratch, op.site, op.info->builtin}));
}

//===----------------------------------------------------------------------===//
// Copies and scalars
//===----------------------------------------------------------------------===//

void Garbage::copyRows(const Op &op) {
  const Access &to = op[0], &from = op[1];
  if (findInSpan(from) == kClean)
    return fill(to, kClean);
  Shadow &target = getShadow(to), &source = getShadow(from);
  const int64_t bytes = to.words->width;
  for (int64_t row = 0; row < to.words->count; ++row)
    target.copy(getStart(to, row), source, getStart(from, row), bytes);
}

void Garbage::padRows(const Op &op) {
  constexpr int kLeft = 6, kRight = 7, kHasValue = 9;
  const Access &to = op[0];
  const int64_t bytes = op[1].words->width, padded = to.words->width;
  // Without pads, the filler ignores the value.
  const bool hasValue = op.getOperand(kHasValue) != 0 &&
                        (op.getOperand(kLeft) | op.getOperand(kRight)) != 0;
  if (bytes == padded || (hasValue && operand.origin == kClean))
    return fill(to, kClean);

  const Origin origin =
      hasValue ? operand.origin : intern({Cause::Padding, op.site});
  const int64_t left = op.getOperand(kLeft) * to.info->elementBits / 8;
  Shadow &shadow = getShadow(to);
  for (int64_t row = 0; row < to.words->count; ++row) {
    const int64_t start = getStart(to, row);
    shadow.fill(start, start + padded, kClean);
    shadow.fill(start, start + left, origin);
    shadow.fill(start + left + bytes, start + padded, origin);
  }
}

void Garbage::load(const Op &op) {
  const Access &access = op[0];
  result = {};
  const Origin origin = findInSpan(access);
  if (origin == kClean)
    return;
  const auto [begin, end] = access.span;
  std::memcpy(&result.bits, getShadow(access).expand(begin, end), end - begin);
  result.origin = noteRead(op, access, origin);
}

void Garbage::store(const Op &op) {
  const Access &access = op[0];
  if (operand.origin == kClean)
    return fill(access, kClean);
  const auto [begin, end] = access.span;
  Shadow &shadow = getShadow(access);
  std::memcpy(shadow.expand(begin, end), &operand.bits, end - begin);
  shadow.summarize(begin, end, operand.origin);
}

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

Origin Garbage::intern(const Story &story) {
  for (size_t origin = kNeverWritten; origin < stories.size(); ++origin) {
    const Story &known = stories[origin];
    if (known.site == story.site && known.cause == story.cause &&
        known.name == story.name && known.read == story.read &&
        known.allocation == story.allocation)
      return static_cast<Origin>(origin);
  }
  if (stories.size() > kMaxOrigin)
    return kUnknown;
  stories.push_back(story);
  return static_cast<Origin>(stories.size() - 1);
}

Origin Garbage::noteRead(const Op &op, const Access &access, Origin origin) {
  const Story &source = stories[origin];
  const size_t known = stories.size();
  const Origin read = intern({source.cause, source.site, source.name, op.site,
                              dropTurn(access.words->origin)});
  if (stories.size() > known)
    stories.back().location = checker.locate(access, access.span.begin);
  return read;
}

void Garbage::tell(Report &report, Origin origin) const {
  const Story &story = stories[origin];
  switch (story.cause) {
  case Cause::NeverWritten:
    if (story.site)
      report.line("It comes from bytes of '", story.name, "', declared at ",
                  story.site, ", that were never written");
    else
      report.line("It comes from bytes that were never written");
    return;
  case Cause::Padding:
    report.line("It comes from the padding of 'data_copy_pad':")
        .frames(story.site);
    return;
  case Cause::Scratch:
    report.line("It comes from the scratch of '", story.name, "':")
        .frames(story.site);
    return;
  case Cause::LibraryCall:
    report.line("It comes from ", story.name, ":").frames(story.site);
    return;
  case Cause::Unknown:
    return;
  }
}

static const char *spell(Sink sink) {
  if (sink == Sink::Branch)
    return "a branch";
  return sink == Sink::GlobalMemory ? "global memory" : "an address or a count";
}

/// Whether all garbage only fills up blocks that start with a result.
static bool isOnlyInTails(const Access &access, const Shadow &shadow) {
  bool isSo = true;
  access.forEachRun([&](int64_t begin, int64_t end) {
    for (int64_t at = shadow.findGarbage(begin, end); isSo && at < end;
         at = shadow.findGarbage(std::min((at | (Shadow::kBlock - 1)) + 1, end),
                                 end))
      isSo = at % Shadow::kBlock != 0;
  });
  return isSo;
}

void Garbage::checkLeaving(const Op &op) {
  int64_t address = 0;
  for (const Access &access : op) {
    if (!op[0].writes() || !access.reads() ||
        findInRuns(access, &address) == kClean)
      continue;
    // It moves whole blocks, so kernels round up and ignore the rest.
    if (!checker.hasOption(asc_abi::kLenient) ||
        !(op.is("data_copy") || op.is("data_copy_atomic")) ||
        !isOnlyInTails(access, getShadow(access)))
      reportRead(op, access, address, Sink::GlobalMemory);
    else if (checker.isNew(op.site, FaultKind::UninitializedRead, op.info))
      checker.warn(
          op.site, FaultKind::UninitializedRead,
          concat("'data_copy' takes garbage to global memory, from byte ",
                 address - access.words->view,
                 " of 'src' to the end of its block"));
  }
  cleanWrites(op);
}

void Garbage::reportRead(const Op &op, const Access &access, int64_t address,
                         Sink sink) {
  if (!checker.isNew(op.site, FaultKind::UninitializedRead))
    return;
  const Origin origin = getShadow(access).getOrigin(address);
  Report report = checker.report(op.site, FaultKind::UninitializedRead,
                                 concat("garbage reaches ", ::spell(sink)));
  report.access({op, access})
      .line("Garbage at ", spellAddress(access.getSpace(), address), ", byte ",
            address - access.words->view, " of '", access.info->operand,
            "', reaches ", ::spell(sink));
  tell(report, origin);
  checker.addLocation(report, access, address);
  if (stories[origin].cause == Cause::Padding)
    report.hint("leave the padding out, or give it a value with 'is_pad' and "
                "'right_padding'");
  else if (sink == Sink::GlobalMemory)
    report.hint("write these bytes first, or leave them out with "
                "'data_copy_pad'");
  checker.submit(report);
}

void Garbage::reportScalar(Site site, Sink sink, Origin origin) const {
  if (sink != Sink::GlobalAddress &&
      !checker.isNew(site, FaultKind::UninitializedRead))
    return;
  const Story &story = stories[origin];
  Report report = checker.report(site, FaultKind::UninitializedRead,
                                 concat("garbage reaches ", ::spell(sink)));
  report.line("Garbage reaches ", ::spell(sink), ":").frames(site);
  if (story.read)
    report.line("It was read from local memory:").frames(story.read);
  tell(report, origin);
  if (!story.location.empty())
    report.line("Location is ", story.location);
  if (sink == Sink::GlobalAddress)
    report.raise();
  checker.submit(report);
}

//===----------------------------------------------------------------------===//
// For generated code
//===----------------------------------------------------------------------===//

static Garbage &getGarbage(asc_abi::Core *core) {
  return CoreState::from(core).checker->getGarbage();
}

int64_t asc_abi::asc_rt_garbage_must_replay(Core *core, Site) {
  return getGarbage(core).mustReplay();
}

uint8_t *asc_abi::asc_rt_garbage_shadow(Core *core, Site,
                                        const uint8_t *address) {
  return getGarbage(core).getShadowAddress(address);
}

void asc_abi::asc_rt_garbage_replayed(Core *core, Site) {
  getGarbage(core).finishReplay();
}

void asc_abi::asc_rt_garbage_fill_cmp_mask(Core *core, Site) {
  getGarbage(core).fillCmpMask();
}

void asc_abi::asc_rt_garbage_spoil(Core *core, Site site,
                                   const uint8_t *address, int64_t bytes,
                                   const char *what) {
  getGarbage(core).spoil(site, address, bytes, what);
}

uint64_t asc_abi::asc_rt_garbage_result_bits(Core *core, Site) {
  return getGarbage(core).getResult().bits;
}

int64_t asc_abi::asc_rt_garbage_result_origin(Core *core, Site) {
  return getGarbage(core).getResult().origin;
}

/// A shadow in a local variable may have lost its origin.
static Origin toOrigin(int64_t origin) {
  return origin == kClean ? kUnknown : static_cast<Origin>(origin);
}

void asc_abi::asc_rt_garbage_operand(Core *core, Site, uint64_t bits,
                                     int64_t origin) {
  getGarbage(core).setOperand({bits, toOrigin(origin)});
}

void asc_abi::asc_rt_garbage_report(Core *core, Site site, GarbageSink sink,
                                    int64_t origin) {
  getGarbage(core).reportScalar(site, sink, toOrigin(origin));
}
