//===- Matmuls.cpp - The vendor's Matmul ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/Kinds.h"
#include "dialect/IR/MatmulOps.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/IR/TargetAttrs.h"
#include "lowering/Ascend/Passes.h"
#include "lowering/Ascend/Signature.h"
#include "lowering/Ascend/Steps.h"

namespace mlir::asc::ascend {
#define GEN_PASS_DEF_DROPMATMULMODELPASS
#include "lowering/Ascend/Passes.h.inc"
} // namespace mlir::asc::ascend

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static bool isModel(Operation *op) { return op->hasTrait<MatmulModel>(); }

/// A flag that was inserted behind an op of the model has to follow the call
/// that does its work.
static void delayFlags(func::FuncOp function) {
  SmallVector<Operation *> ops, early;
  function.walk([&](Operation *op) { ops.push_back(op); });
  bool isInModel = false;
  for (Operation *op : ops) {
    if (isModel(op) && isa<AccessOpInterface>(op) &&
        !std::exchange(isInModel, true))
      early.clear();
    if (isInModel && isa<SetFlagOp>(op) && op->hasAttr(kInsertedAttr))
      early.push_back(op);
    if (isInModel && isa<WaitFlagOp>(op))
      llvm::erase_if(early, [&](Operation *set) {
        return set->getAttr("event") == op->getAttr("event") &&
               set->getOperand(0) == op->getOperand(0);
      });
    if (!isa<MatmulCallOp>(op))
      continue;
    isInModel = false;
    llvm::erase_if(early, [&](Operation *set) {
      const bool canMove = set->getBlock() == op->getBlock();
      if (canMove)
        set->moveAfter(op);
      return canMove;
    });
    if (!early.empty())
      Writer(op->getNextNode()).write("AscendC::PipeBarrier<PIPE_ALL>();");
  }
}

static LogicalResult dropMatmulModel(func::FuncOp function) {
  delayFlags(function);
  bool hasModel = false, hasCalls = false;
  function.walk([&](Operation *op) {
    hasCalls |= isa<MatmulCallOp>(op);
    hasModel |= isa<MatmulInitOp>(op);
    if (!op->hasAttr(kModelledAttr) && !isModel(op))
      return;
    // A handle only has to be other than 0.
    if (!op->use_empty())
      op->getResult(0).replaceAllUsesWith(Writer(op).number(1));
    op->erase();
  });
  if (hasModel && !hasCalls)
    return function.emitError("has a Matmul that was optimised for the CPU; "
                              "translate the IR as it was raised");
  return success();
}

namespace {

class MatmulWriter {
public:
  MatmulWriter(Function &function, Tensors &tensors, Names &globals)
      : function(function), tensors(tensors), globals(globals) {}

  LogicalResult run();

private:
  struct Object {
    std::string name, config;
    SmallVector<SmallVector<int64_t>, 4> types;
    bool isSparse = false;
    int64_t policy = 0;
  };

  void declare(MatmulCallOp op);
  void define(const Object &object);
  Object *findObject(MatmulCallOp op);
  LogicalResult write(MatmulCallOp op);

  Function &function;
  Tensors &tensors;
  Names &globals;
  llvm::MapVector<int64_t, Object> objects;
  /// Whether the cube core serves the vector cores, and does not work alone.
  bool isServed = false;
};

} // namespace

static int64_t getNumber(Value value) { return *getConstantIntValue(value); }

/// `parts` are the arguments of an `adv::MatmulType`.
static std::string spellType(MLIRContext *context, ArrayRef<int64_t> parts,
                             bool isSparse) {
  static constexpr const char *kFormats[] = {
      "ND",       "NZ",     "ZN",     "ZZ",          "NN",
      "ND_ALIGN", "SCALAR", "VECTOR", "COLUMN_MAJOR"};
  static constexpr const char *kLayouts[] = {"NONE", "NORMAL", "BSNGD", "SBNGD",
                                             "BNGS1S2"};
  const Type element =
      fromAbiType(context, static_cast<asc_abi::ElementType>(parts[2]));
  const std::string position = spell(static_cast<Position>(parts[0]));
  return format("AscendC::{}MatmulType<{}, CubeFormat::{}, {}, {}, "
                "LayoutMode::{}, {}>",
                isSparse ? "Sparse" : "",
                isSparse ? position + ", " + spell(Position::GM) : position,
                kFormats[parts[1]],
                element.isInteger(4)
                    ? "AscendC::int4b_t"
                    : spell(element, element.isSignedInteger()),
                parts[3] != 0, kLayouts[parts[4]], parts[5] != 0)
      .text;
}

/// Takes in a call that describes a Matmul's type.
void MatmulWriter::declare(MatmulCallOp op) {
  StringRef field = op.getCall();
  if (field != "type" && field != "policy" && !field.consume_front("config."))
    return;
  const auto numbers = llvm::map_to_vector(op.getArguments(), getNumber);
  Object &object = objects[numbers[0]];
  if (field == "type")
    object.types.emplace_back(ArrayRef(numbers).drop_front());
  else if (field == "policy")
    object.policy = numbers[1];
  else
    object.config += format("  config.{} = decltype(config.{})({});\n", field,
                            field, numbers[1])
                         .text;
  op.erase();
}

void MatmulWriter::define(const Object &object) {
  static constexpr const char *kPolicies[] = {"", "TrianUpper", "TrianLower",
                                              "NBuffer33"};
  std::string rest = "CFG_NORM";
  if (!object.config.empty()) {
    rest = globals.takeGlobal("matmul_config");
    const std::string maker = globals.takeGlobal("make_" + rest);
    function.globals +=
        format("\n__aicore__ constexpr MatmulConfig {}() {\n"
               "  MatmulConfig config = CFG_NORM;\n{}  return config;\n}\n"
               "constexpr MatmulConfig {} = {}();\n",
               maker, object.config, rest, maker)
            .text;
  }
  if (object.policy != 0)
    rest += format(", AscendC::MatmulCallBackFunc<nullptr, nullptr, nullptr>, "
                   "AscendC::Impl::Detail::{}MatmulPolicy",
                   kPolicies[object.policy])
                .text;
  std::string types;
  for (const auto [index, parts] : llvm::enumerate(object.types))
    types += "\n    " +
             spellType(function.op.getContext(), parts,
                       object.isSparse && index == 1) +
             ",";
  function.addToPrologue(format("AscendC::Matmul{}<{}\n    {}> {};",
                                isServed ? "" : "Impl", types, rest,
                                object.name));
}

MatmulWriter::Object *MatmulWriter::findObject(MatmulCallOp op) {
  if (objects.size() == 1)
    return &objects.front().second;
  const auto *found =
      objects.find(getConstantIntValue(op.getArguments().front()).value_or(0));
  return found == objects.end() ? nullptr : &objects[found->first];
}

LogicalResult MatmulWriter::write(MatmulCallOp op) {
  StringRef call = op.getCall();
  if (call.consume_front("!"))
    return emitError(op.getLoc()) << "the Ascend target has no " << call;
  Writer writer(op);
  if (call == "register") {
    SmallVector<Code> names;
    for (const Object &object : llvm::make_second_range(objects))
      names.push_back(object.name);
    // The vendor's generated entry does this. It empties the queues of
    // messages, and sets the flag for which the vector cores wait.
    if (isServed && runsOnCube(function.op))
      writer.write("AscendC::clearWorkspace({});", StringRef(kWorkspace));
    if (isServed)
      writer.write("REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), {});",
                   join(names));
    return success();
  }

  if (!isServed && !runsOnCube(function.op)) {
    if (!call.starts_with("Iterate"))
      return success();
    return emitError(op.getLoc(), "on the device, a vector core needs "
                                  "'register_matmul' before it uses a Matmul");
  }
  const Object *object = findObject(op);
  if (!object)
    return emitError(op.getLoc(), "on the device, it must be known at compile "
                                  "time which Matmul this is");
  if (call == "Init") {
    if (!isServed)
      writer.write("{}.SetSubBlockIdx(0);", object->name);
    writer.write("{}.Init(reinterpret_cast<const TCubeTiling *>({}){});",
                 object->name, op.getArguments()[1], isServed ? "" : ", &pipe");
    return success();
  }
  SmallVector<Code> arguments;
  for (const Value argument : op.getArguments().drop_front()) {
    Code code =
        isTensor(argument) ? tensors.getView(writer, argument) : argument;
    // A call copies all of a tensor, and a view runs to the end of its buffer.
    if (auto view = argument.getDefiningOp<LocalOp>())
      code = format("asc_emit::sized({}, {})", code, view.getBytes());
    arguments.push_back(
        call == "SetWorkspace" ? format("asc_emit::named({})", code) : code);
  }
  writer.write("{}.{}({});", object->name, call, join(arguments));
  return success();
}

LogicalResult MatmulWriter::run() {
  function.op.walk([&](MatmulCallOp op) { declare(op); });
  SmallVector<MatmulCallOp> calls;
  function.op.walk([&](MatmulCallOp op) { calls.push_back(op); });
  for (MatmulCallOp op : calls)
    if (Object *object = findObject(op))
      object->isSparse |= op.getCall() == "SetSparseIndex";
  isServed = function.op->getAttrOfType<StringAttr>(kKindAttr) != "cube" &&
             llvm::any_of(calls, [](MatmulCallOp op) {
               return op.getCall() == "register";
             });
  if (isServed)
    function.addToPrologue(
        format("AscendC::SetSysWorkspaceForce({});", StringRef(kWorkspace)));
  if (isServed || runsOnCube(function.op))
    for (auto &[id, object] : objects) {
      object.name = function.names.takeLocal("product");
      define(object);
    }
  bool isValid = true;
  for (MatmulCallOp op : calls) {
    isValid &= succeeded(write(op));
    op.erase();
  }
  return success(isValid);
}

LogicalResult ascend::writeMatmuls(Function &function, Tensors &tensors,
                                   Names &globals) {
  return MatmulWriter(function, tensors, globals).run();
}

namespace {
struct DropMatmulModel
    : ascend::impl::DropMatmulModelPassBase<DropMatmulModel> {
  void runOnOperation() override {
    if (failed(dropMatmulModel(getOperation())))
      signalPassFailure();
  }
};
} // namespace
