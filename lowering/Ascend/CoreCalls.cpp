//===- CoreCalls.cpp - Sync, scalar access and debugging ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/debug.h"
#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/DebugOps.h"
#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/KindOps.h"
#include "dialect/IR/Kinds.h"
#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/IR/TargetAttrs.h"
#include "lowering/Ascend/Calls.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static std::string spellEvent(Call &call) {
  return "AscendC::HardEvent::" +
         stringifyEvent(cast<EventOpInterface>(call.op).getEvent()).upper();
}

static std::string spellPipe(Call &call) {
  return "PIPE_" +
         stringifyPipe(static_cast<Pipe>(call.getAttr("pipe"))).upper();
}

static CallTable::Handler writeWithEvent(const char *pattern) {
  return [pattern](Call &call) { call.write(pattern, spellEvent(call)); };
}

static void addEventCalls(CallTable &table) {
  table.add<SetFlagOp>(writeWithEvent("AscendC::SetFlag<{}>($event_id);"));
  table.add<WaitFlagOp>(writeWithEvent("AscendC::WaitFlag<{}>($event_id);"));
  table.add<ReleaseEventIdOp>(
      writeWithEvent("pipe.ReleaseEventID<{}>($event_id);"));
  table.add<AllocEventIdOp>([](Call &call) {
    call.yield("pipe.AllocEventID<{}>()", spellEvent(call));
  });
  table.add<FetchEventIdOp>([](Call &call) {
    call.yield("pipe.FetchEventID({})", spellEvent(call));
  });
  table.add<PipeBarrierOp>([](Call &call) {
    call.write("AscendC::PipeBarrier<{}>();", spellPipe(call));
  });
}

static bool hasTwoVectorCores(Call &call) {
  const auto kernel = call.op->getParentOfType<func::FuncOp>();
  return getVectorCores(kernel->getAttrOfType<StringAttr>(kKindAttr)) == 2;
}

/// The vendor's `name` numbers vector cores but counts blocks, so with two to a
/// block `helper` takes its place.
static CallTable::Handler writeTurn(const char *name, const char *helper) {
  return [=](Call &call) {
    if (hasTwoVectorCores(call))
      return call.write("asc_emit::{}($gm_workspace, $ub_workspace, $cores);",
                        helper);
    call.write("AscendC::{}(asc_emit::named($gm_workspace), "
               "asc_emit::named($ub_workspace));",
               name);
  };
}

static void addCooperationCalls(CallTable &table) {
  table.add<SyncAllOp>([](Call &call) {
    call.write("AscendC::SyncAll<{}>();", call.getAttr("is_aiv_only") != 0);
  });
  table.add<CrossCoreSetFlagOp>([](Call &call) {
    call.write("AscendC::CrossCoreSetFlag<$mode_id, {}>($flag_id);",
               spellPipe(call));
  });
  // By default a slot is a block's, and not a vector core's.
  table.add<SoftSyncAllOp>([](Call &call) {
    call.write("AscendC::SyncAll{}($gm_workspace, $ub_workspace, $used_cores);",
               hasTwoVectorCores(call) && call.getAttr("by_block") == 0
                   ? "<false>"
                   : "");
  });
  table.add<InitDetermineComputeWorkspaceOp>(
      writeTurn("InitDetermineComputeWorkspace", "startTurns"));
  table.add<WaitPreBlockOp>(writeTurn("WaitPreBlock", "awaitTurn"));
  table.add<NotifyNextBlockOp>(writeTurn("NotifyNextBlock", "passTurn"));
  table.add<DataCacheCleanAndInvalidOp>([](Call &call) {
    static constexpr const char *kLines[] = {"ALL", "UB", "OUT", "ATOMIC"};
    call.element = "uint8_t";
    call.write("AscendC::DataCacheCleanAndInvalid<$T, AscendC::CacheLine::{}, "
               "AscendC::DcciDst::CACHELINE_{}>($dst);",
               call.getAttr("entire_type") != 0 ? "ENTIRE_DATA_CACHE"
                                                : "SINGLE_CACHE_LINE",
               kLines[call.getAttr("dcci_dst")]);
  });
  table.add<DataSyncBarrierOp>([](Call &call) {
    static constexpr const char *kMemories[] = {"ALL", "DDR", "UB", "SEQ"};
    call.write("AscendC::DataSyncBarrier<AscendC::MemDsbT::{}>();",
               kMemories[call.getAttr("memory")]);
  });
}

static void addScalarCalls(CallTable &table) {
  table.add<GetValueOp>([](Call &call) {
    call.yield(call.op->hasAttr(kUncachedAttr)
                   ? "AscendC::ReadGmByPassDCache($tensor.GetPhyAddr($index))"
                   : "$tensor.GetValue($index)");
  });
  table.add<SetValueOp>([](Call &call) {
    call.write(
        call.op->hasAttr(kUncachedAttr)
            ? "AscendC::WriteGmByPassDCache($tensor.GetPhyAddr($index), {});"
            : "$tensor.SetValue($index, {});",
        call.format(isa<FloatType>(call.find("value").getType())
                        ? "$value"
                        : "static_cast<$T>($value)"));
  });
  table.add<GetBlockIdxOp, GetBlockNumOp, GetSubBlockIdxOp>([](Call &call) {
    const StringRef mnemonic = call.op->getName().stripDialect();
    call.replace(call.express(
        call.getType(),
        "AscendC::" + llvm::convertToCamelFromSnakeCase(mnemonic, true) + "()",
        /*isSigned=*/true));
  });
  table.add<GetProgramCounterOp>(
      [](Call &call) { call.yield("AscendC::GetProgramCounter()"); });
  table.add<GetSystemCycleOp>(
      [](Call &call) { call.yield("AscendC::GetSystemCycle()"); });
  table.add<GetTilingKeyOp>([](Call &call) {
    call.fail("the device has no tiling key at run time; compile with "
              "-DTILING_KEY_VAR=N");
  });
}

/// The vendor's `printf` goes by the types of its arguments.
static void writePrint(Call &call, const Twine &prefix, const Twine &suffix) {
  const StringRef text = call.op->getAttrOfType<StringAttr>("format");
  if (const StringRef conversion = findCpuOnlyConversion(text);
      !conversion.empty())
    return call.fail("the chip cannot print '" + conversion +
                     "', which only the CPU has; use '%f'");
  SmallVector<Code> arguments = {quote((prefix + text + suffix).str())};
  StringRef rest = text;
  for (const Value value : call.op->getOperands()) {
    do
      rest = rest.split('%').second.ltrim('l');
    while (rest.consume_front("%"));
    if (isa<LLVM::LLVMPointerType>(value.getType()))
      arguments.push_back(format("reinterpret_cast<__gm__ {} *>({})",
                                 rest.front() == 's' ? "const char" : "void",
                                 asGlobal(value)));
    else if (value.getType().isInteger())
      arguments.push_back(
          format("{}({})",
                 spell(value.getType(), StringRef("di").contains(rest.front())),
                 value));
    else
      arguments.push_back(value);
  }
  call.write("AscendC::printf({});", join(arguments));
}

static void writeAssertion(Call &call) {
  std::string prefix = "assertion failed: ";
  for (const char character : cast<FailAssertionOp>(call.op).getCondition())
    prefix.append(character == '%' ? 2 : 1, character);
  writePrint(call, prefix + ": ", "\n");
  call.write("AscendC::Trap();");
}

static void writeDump(Call &call) {
  auto dump = cast<DumpTensorOp>(call.op);
  if (getElementType(dump.getTensor()).isSignlessInteger())
    call.element = "bool";
  const Expr hasShape = call.of(dump.getRank()) != 0;
  call.writeIf(~hasShape, [&] {
    call.write("AscendC::DumpTensor($tensor, $desc, $dump_size);");
  });
  call.writeIf(hasShape, [&] {
    call.write("{\n"
               "  const uint32_t asc_shape[] = {{}};\n"
               "  AscendC::DumpTensor($tensor, $desc, $dump_size, "
               "AscendC::ShapeInfo($rank, asc_shape));\n"
               "}",
               join(llvm::map_to_vector(dump.getExtents(), [](Value extent) {
                 return format("uint32_t({})", extent);
               })));
  });
}

static void writeWatchpoint(Call &call) {
  const Expr accesses = call.get("accesses");
  SmallVector<Code> flags;
  for (const int64_t access :
       {asc_abi::kScalarRead, asc_abi::kScalarWrite, asc_abi::kVectorRead,
        asc_abi::kVectorWrite, asc_abi::kMteRead, asc_abi::kMteWrite})
    flags.push_back((accesses & access) != 0);
  call.write("AscendC::CheckLocalMemoryIA(AscendC::CheckLocalMemoryIAParam("
             "$enable_bit, $start_addr, $end_addr, {}, {}));",
             join(flags), accesses != 0);
}

void ascend::addCoreCalls(CallTable &table) {
  addEventCalls(table);
  addCooperationCalls(table);
  addScalarCalls(table);
  table.add<PrintfOp>([](Call &call) { writePrint(call, "", ""); });
  table.add<FailAssertionOp>(writeAssertion);
  table.add<DumpTensorOp>(writeDump);
  table.add<CheckLocalMemoryIAOp>(writeWatchpoint);
  // Like the vendor's own calls, ours check few of their arguments.
  table.add<RequireOp>([](Call &call) {
    if (call.op->hasAttr(kOnDeviceAttr))
      call.writeIf(~call.of(cast<RequireOp>(call.op).getCondition()),
                   [&] { call.write("AscendC::Trap();"); });
  });
  // Tensors are declared once, at the top.
  table.drop<PollOp, PlaceTensorOp, ReleaseOp, EnterCallOp, LeaveCallOp>();
  table.add<ReserveOp>([](Call &call) {
    call.replace(
        call.number(cast<ReserveOp>(call.op).getPlacedAt().value_or(0)));
  });
}
