//===- Dialect.cpp - The asc dialect and its types ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/Dialect.h"

#include "dialect/IR/CastOps.h"
#include "dialect/IR/CheckOps.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CopyOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/DebugOps.h"
#include "dialect/IR/ElementwiseOps.h"
#include "dialect/IR/FusionOps.h"
#include "dialect/IR/ImageOps.h"
#include "dialect/IR/KindOps.h"
#include "dialect/IR/LoadOps.h"
#include "dialect/IR/MatmulOps.h"
#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/MmadOps.h"
#include "dialect/IR/OfferOps.h"
#include "dialect/IR/ReduceOps.h"
#include "dialect/IR/ReorderOps.h"
#include "dialect/IR/SourceOps.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/IR/VendorMatmulOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;

#include "dialect/IR/BaseDialect.cpp.inc"
#include "dialect/IR/Enums.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialect/IR/BaseTypes.cpp.inc"

void AscDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialect/IR/BaseTypes.cpp.inc"
      >();
  registerCastOps(*this);
  registerCheckOps(*this);
  registerCompareOps(*this);
  registerCooperateOps(*this);
  registerCopyOps(*this);
  registerCoreOps(*this);
  registerDebugOps(*this);
  registerElementwiseOps(*this);
  registerFusionOps(*this);
  registerImageOps(*this);
  registerKindOps(*this);
  registerLoadOps(*this);
  registerMatmulOps(*this);
  registerMemoryOps(*this);
  registerMmadOps(*this);
  registerOfferOps(*this);
  registerReduceOps(*this);
  registerReorderOps(*this);
  registerSourceOps(*this);
  registerSyncOps(*this);
  registerValueOps(*this);
  registerVendorMatmulOps(*this);
  attachPointerAccesses(*getContext());
}

static LogicalResult verifyElement(function_ref<InFlightDiagnostic()> emitError,
                                   Type element) {
  if (!toAbiType(element))
    return emitError() << element << " is no element type";
  return success();
}

LogicalResult LocalType::verify(function_ref<InFlightDiagnostic()> emitError,
                                Type elementType, Memory) {
  return verifyElement(emitError, elementType);
}

Type LocalType::parse(AsmParser &parser) {
  Type element;
  StringRef name = stringifyMemory(Memory::UB);
  const SMLoc start = parser.getCurrentLocation();
  if (parser.parseLess() || parser.parseType(element) ||
      (succeeded(parser.parseOptionalComma()) && parser.parseKeyword(&name)) ||
      parser.parseGreater())
    return {};
  if (const std::optional<Memory> memory = symbolizeMemory(name))
    return parser.getChecked<LocalType>(start, parser.getContext(), element,
                                        *memory);
  parser.emitError(start, "unknown memory '") << name << "'";
  return {};
}

void LocalType::print(AsmPrinter &printer) const {
  printer << "<" << getElementType();
  if (getMemory() != Memory::UB)
    printer << ", " << stringifyMemory(getMemory());
  printer << ">";
}

LogicalResult GlobalType::verify(function_ref<InFlightDiagnostic()> emitError,
                                 Type elementType) {
  return verifyElement(emitError, elementType);
}
