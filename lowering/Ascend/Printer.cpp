//===- Printer.cpp - A core's function as C++ statements ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Printer.h"

#include "dialect/IR/SourceOps.h"
#include "dialect/Utils/Locations.h"
#include "lowering/Ascend/Code.h"
#include "lowering/Ascend/Constants.h"
#include "lowering/Ascend/Expressions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

/// The device's stack has 32 KiB. The rest is for the pipe, tensors and spills.
static constexpr int64_t kMaxStackBytes = int64_t{28} * 1024;
/// The device compiler takes 256 levels of brackets of all kinds.
static constexpr int kMaxDepth = 200;

namespace {

class Printer {
public:
  Printer(func::FuncOp function, const Signature &signature, Names &names,
          int depth)
      : function(function), values(function, signature), names(names),
        depth(depth) {}

  FailureOr<std::string> run();

private:
  void addLine(const Twine &line);
  /// Has the next line count as the one that `op` comes from.
  void locate(Operation *op);
  void open(const Twine &line, Operation *op);
  void close(const Twine &line = "}");
  std::string name(Value value, StringRef wanted = "");
  void declare(ValueRange variables, ValueRange initial = {});
  void assign(ValueRange variables, ValueRange sources);

  std::string defineTable(LLVM::GlobalOp global, Operation *user);
  void defineTables();
  /// With `isTail`, the kernel ends with the block.
  void print(Block &block, bool isTail);
  void print(Operation *op);
  void printStatement(StatementOp op);
  void printVariable(LLVM::AllocaOp op);
  void printStore(LLVM::StoreOp op);
  void printBranch(scf::IfOp op, bool isTail);
  void printArm(Block &block, Operation *parent, bool isTail);
  void printSwitch(scf::IndexSwitchOp op);
  void printWhile(scf::WhileOp op);
  void printFor(scf::ForOp op);
  bool printsNothing(Block &block) const;

  func::FuncOp function;
  Expressions values;
  Names &names;
  int depth;
  std::string text;
  /// What the compiler takes the next line for.
  StringRef file;
  unsigned line = 0;
  int64_t stackBytes = 0;
};

} // namespace

void Printer::addLine(const Twine &lines) {
  const std::string all = lines.str();
  for (const StringRef one : llvm::split(all, '\n')) {
    text.append(2 * static_cast<size_t>(depth), ' ').append(one).append("\n");
    ++line;
  }
}

void Printer::locate(Operation *op) {
  const SmallVector<FileLineColLoc> frames = getFrames(op->getLoc());
  if (frames.empty())
    return;
  const FileLineColLoc place = frames.front();
  const bool isNewFile =
      std::exchange(file, place.getFilename()) != place.getFilename();
  if (std::exchange(line, place.getLine()) != place.getLine() || isNewFile)
    text += "#line " + std::to_string(line) +
            (isNewFile ? " " + quote(file) : "") + "\n";
}

void Printer::open(const Twine &opening, Operation *op) {
  addLine(opening);
  if (++depth == kMaxDepth)
    values.fail(op, "branches and loops nest too deeply here for the device "
                    "compiler; the limit is " +
                        Twine(kMaxDepth));
}

void Printer::close(const Twine &closing) {
  --depth;
  addLine(closing);
}

std::string Printer::name(Value value, StringRef wanted) {
  std::string taken = names.takeLocal(wanted);
  values.setName(value, taken);
  return taken;
}

void Printer::declare(ValueRange variables, ValueRange initial) {
  for (const auto [index, variable] : llvm::enumerate(variables)) {
    const std::string start =
        initial.empty() ? "" : " = " + values.getFor(initial[index], variable);
    addLine(values.getType(variable) + name(variable) + start + ";");
  }
}

/// All at once: a source may be one of the variables.
void Printer::assign(ValueRange variables, ValueRange sources) {
  SmallVector<std::string> assignments;
  for (const auto [index, variable] : llvm::enumerate(variables)) {
    const std::string target = values.get(variable).code;
    std::string source = values.getFor(sources[index], variable);
    if (source == target)
      continue;
    const Value given = sources[index];
    if (llvm::any_of(variables.take_front(index), [&](Value earlier) {
          return values.reads(given, earlier);
        })) {
      const std::string copy = names.takeLocal("next");
      addLine(values.getType(variable) + copy + " = " + source + ";");
      source = copy;
    }
    assignments.push_back(target + " = " + source + ";");
  }
  for (const std::string &assignment : assignments)
    addLine(assignment);
}

/// The device has no global variables, so a table is a local one.
std::string Printer::defineTable(LLVM::GlobalOp global, Operation *user) {
  std::string name = names.takeLocal("table");
  const std::optional<Table> table = readTable(global);
  if (!table) {
    values.fail(user, "on the device, a constant table can point only to "
                      "string literals");
    return name;
  }
  std::string elements;
  for (const auto [index, byte] : llvm::enumerate(table->bytes))
    elements += (index % 16 == 0 ? "\n    " : " ") + std::to_string(byte) + ",";
  addLine("alignas(" + Twine(global.getAlignment().value_or(8)) + ") uint8_t " +
          name + "[] = {" + (elements.empty() ? "0" : elements) + "};");
  for (const auto &[offset, literal] : table->literals)
    addLine("asc_emit::at<GM_ADDR>(" + name + " + " + Twine(offset) +
            ") = (GM_ADDR)" + quote(literal) + ";");
  stackBytes += static_cast<int64_t>(table->bytes.size());
  return name;
}

void Printer::defineTables() {
  DenseMap<Operation *, std::string> addresses;
  function.walk([&](LLVM::AddressOfOp op) {
    auto global = SymbolTable::lookupNearestSymbolFrom<LLVM::GlobalOp>(
        op, op.getGlobalNameAttr());
    std::string &address = addresses[global];
    const std::optional<StringRef> literal = findLiteral(global);
    if (literal) {
      address = "((GM_ADDR)" + quote(*literal) + ")";
    } else if (address.empty()) {
      address = defineTable(global, op->use_empty() ? op : *op->user_begin());
    }
    values.setName(op, address);
  });
}

void Printer::printStatement(StatementOp op) {
  if (op.getText().empty())
    return;
  std::string pattern = op.getText().str();
  if (const Value result = op.getResult()) {
    const std::pair<StringRef, std::string> parts[] = {
        {"{t} ", values.getType(result)},
        {"{r}", name(result, op.getName().value_or(""))}};
    for (const auto &[placeholder, part] : parts)
      for (size_t at; (at = pattern.find(placeholder)) != std::string::npos;)
        pattern.replace(at, placeholder.size(), part);
  }
  locate(op);
  addLine(values.fill(pattern, op.getInputs(), op));
}

void Printer::printVariable(LLVM::AllocaOp op) {
  if (const Type type = Expressions::findScalarType(op)) {
    const std::string variable = names.takeLocal("state");
    values.setVariable(op, variable);
    return addLine(spell(type) + " " + variable + ";");
  }
  const DataLayout layout = DataLayout::closest(op);
  const int64_t bytes =
      std::max<int64_t>(getStride(layout, op.getElemType()) *
                            *getConstantIntValue(op.getArraySize()),
                        1);
  stackBytes += bytes;
  addLine("alignas(" +
          Twine(op.getAlignment().value_or(
              layout.getTypeABIAlignment(op.getElemType()))) +
          ") uint8_t " + name(op, "memory") + "[" + Twine(bytes) + "];");
}

void Printer::printStore(LLVM::StoreOp op) {
  if (!op.getAddr().getDefiningOp<LLVM::AllocaOp>())
    locate(op);
  addLine(values.getPlace(op.getAddr(), op.getValue().getType(), op) + " = " +
          values.getStored(op.getValue()) + ";");
}

bool Printer::printsNothing(Block &block) const {
  return llvm::all_of(block.without_terminator(),
                      [&](Operation &op) { return values.isInlined(&op); });
}

void Printer::printArm(Block &block, Operation *parent, bool isTail) {
  print(block, isTail);
  assign(parent->getResults(), block.getTerminator()->getOperands());
}

static size_t countOps(Block &block, size_t limit) {
  size_t count = 0;
  block.walk<WalkOrder::PreOrder>([&](Operation *) {
    return ++count < limit ? WalkResult::advance() : WalkResult::interrupt();
  });
  return count;
}

void Printer::printBranch(scf::IfOp op, bool isTail) {
  declare(op.getResults());
  Block *first = op.thenBlock(), *second = op.elseBlock();
  // Each early return has nested the rest of the kernel one level deeper.
  constexpr size_t kShort = 200;
  constexpr int kShallow = 4;
  if (isTail && (second || depth > kShallow)) {
    const bool swaps =
        !second || countOps(*second, kShort) < countOps(*first, kShort);
    open("if (" +
             (swaps ? values.getNegated(op.getCondition())
                    : values.get(op.getCondition()).code) +
             ") {",
         op);
    if (Block *early = swaps ? second : first)
      print(*early, /*isTail=*/true);
    addLine("return;");
    close();
    return print(swaps ? *first : *second, /*isTail=*/true);
  }
  open("if (" + values.get(op.getCondition()).code + ") {", op);
  printArm(*first, op, isTail);
  if (second) {
    close("} else {");
    ++depth;
    printArm(*second, op, isTail);
  }
  close();
}

void Printer::printSwitch(scf::IndexSwitchOp op) {
  declare(op.getResults());
  open("switch (" + values.getInteger(op.getArg(), true).code + ") {", op);
  const auto printCase = [&](const Twine &label, Block &block) {
    open(label + ": {", op);
    printArm(block, op, /*isTail=*/false);
    addLine("break;");
    close();
  };
  for (const auto [number, region] :
       llvm::zip(op.getCases(), op.getCaseRegions()))
    printCase("case " + Twine(number), region.front());
  printCase("default", op.getDefaultBlock());
  close();
}

void Printer::printWhile(scf::WhileOp op) {
  declare(op.getBeforeArguments(), op.getInits());
  // What the loop's first part computes is out of scope after the loop.
  scf::ConditionOp condition = op.getConditionOp();
  SmallVector<Value> kept, sources;
  for (const auto [result, inBody, source] : llvm::zip(
           op.getResults(), op.getAfterArguments(), condition.getArgs())) {
    values.setAlias(inBody, source);
    Operation *definer = source.getDefiningOp();
    if (!definer || definer->getBlock() != op.getBeforeBody()) {
      values.setAlias(result, source);
    } else if (!result.use_empty()) {
      kept.push_back(result);
      sources.push_back(source);
    }
  }
  declare(kept);

  if (kept.empty() && printsNothing(*op.getBeforeBody())) {
    open("while (" + values.get(condition.getCondition()).code + ") {", op);
  } else {
    open("while (true) {", op);
    print(*op.getBeforeBody(), /*isTail=*/false);
    open("if (" + values.getNegated(condition.getCondition()) + ") {", op);
    assign(kept, sources);
    addLine("break;");
    close();
  }
  print(*op.getAfterBody(), /*isTail=*/false);
  assign(op.getBeforeArguments(), op.getYieldOp().getOperands());
  close();
}

void Printer::printFor(scf::ForOp op) {
  declare(op.getRegionIterArgs(), op.getInitArgs());
  for (const auto [result, variable] :
       llvm::zip(op.getResults(), op.getRegionIterArgs()))
    values.setAlias(result, variable);
  const bool isSigned = !op.getUnsignedCmp();
  const std::string index = names.takeLocal("i");
  values.setName(op.getInductionVar(), index, isSigned);
  open("for (" + values.getType(op.getInductionVar(), isSigned) + index +
           " = " + values.getInteger(op.getLowerBound(), isSigned).code + "; " +
           index + " < " +
           values.getInteger(op.getUpperBound(), isSigned).code + "; " + index +
           " += " + values.getInteger(op.getStep(), isSigned).code + ") {",
       op);
  print(*op.getBody(), /*isTail=*/false);
  assign(op.getRegionIterArgs(), op.getYieldedValues());
  close();
}

void Printer::print(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](StatementOp statement) { printStatement(statement); })
      .Case([&](LLVM::AllocaOp variable) { printVariable(variable); })
      .Case([&](LLVM::StoreOp store) { printStore(store); })
      .Case([&](scf::IndexSwitchOp branch) { printSwitch(branch); })
      .Case([&](scf::WhileOp loop) { printWhile(loop); })
      .Case([&](scf::ForOp loop) { printFor(loop); })
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemsetOp>([&](auto) {
        const bool fills = isa<LLVM::MemsetOp>(op);
        locate(op);
        addLine(Twine("asc_emit::") +
                (fills                     ? "fill"
                 : isa<LLVM::MemcpyOp>(op) ? "copy"
                                           : "move") +
                "Bytes(" + values.getAddress(op->getOperand(0), op) + ", " +
                (fills ? values.get(op->getOperand(1)).code
                       : values.getAddress(op->getOperand(1), op)) +
                ", " + values.get(op->getOperand(2)).code + ");");
      })
      .Default([&](Operation *) {
        if (op->getNumResults() != 1 || op->getNumRegions() != 0)
          return values.fail(op, "the Ascend target cannot print '" +
                                     op->getName().getStringRef() + "'");
        const Value result = op->getResult(0);
        const Expressions::Text value = values.compute(op);
        const std::string variable = names.takeLocal("");
        const bool isPointer = isa<LLVM::LLVMPointerType>(result.getType());
        addLine((isPointer ? "" : "const ") +
                values.getType(result, value.isSigned) + variable + " = " +
                value.code + ";");
        values.setName(result, variable, value.isSigned);
      });
}

void Printer::print(Block &block, bool isTail) {
  for (Operation &op : block.without_terminator()) {
    if (auto branch = dyn_cast<scf::IfOp>(op))
      printBranch(branch, isTail && op.getNumResults() == 0 &&
                              op.getNextNode() == block.getTerminator());
    else if (!values.isInlined(&op))
      print(&op);
  }
}

FailureOr<std::string> Printer::run() {
  defineTables();
  print(function.front(), /*isTail=*/true);
  if (stackBytes > kMaxStackBytes)
    values.fail(function, "the kernel's variables and constant tables take " +
                              Twine(stackBytes) +
                              " bytes of the device's stack; the limit is " +
                              Twine(kMaxStackBytes));
  if (values.hasFailed())
    return failure();
  return std::move(text);
}

FailureOr<std::string> ascend::printBody(func::FuncOp function,
                                         const Signature &signature,
                                         Names &names, int depth) {
  return Printer(function, signature, names, depth).run();
}
