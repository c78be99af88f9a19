//===- CubeParse.h - The file as a cube core sees it ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_SYNTAX_CUBEPARSE_H
#define ASC_PLUGIN_SYNTAX_CUBEPARSE_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace asc_plugin {

/// A second parse of a file, whose AST lives as long as this does.
class CubeParse : private clang::ASTFrontendAction {
public:
  /// What ascendc/layer/kernel_kind.h knows the second parse by.
  static constexpr llvm::StringLiteral kMacro = "ASC_DETAIL_CUBE_PARSE";

  using ConsumerFactory = std::function<std::unique_ptr<clang::ASTConsumer>(
      clang::CompilerInstance &)>;

  CubeParse(clang::CompilerInstance &first, ConsumerFactory createConsumer);
  ~CubeParse() override;

  /// Returns false after an error.
  bool run();

  static bool isRunBy(const clang::CompilerInstance &compiler);

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) override {
    return createConsumer(compiler);
  }

  void addDependencies();

  clang::CompilerInstance &first;
  clang::CompilerInstance compiler;
  ConsumerFactory createConsumer;
  bool hasBegun = false;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_SYNTAX_CUBEPARSE_H
