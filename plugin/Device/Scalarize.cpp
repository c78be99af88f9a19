//===- Scalarize.cpp - Removes vector values ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Scalarize.h"

#include "plugin/Device/UnsetVariables.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

std::unique_ptr<Module> asc_plugin::cloneAsScalars(const Module &module) {
  std::unique_ptr<Module> copy = CloneModule(module);
  FunctionAnalysisManager analyses;
  PassBuilder builder;
  builder.registerFunctionAnalyses(analyses);
  ScalarizerPassOptions options;
  options.ScalarizeLoadStore = true;
  for (Function &function : *copy) {
    if (function.isDeclaration())
      continue;
    dropUnsetMarks(function);
    ScalarizerPass(options).run(function, analyses);
  }
  return copy;
}
