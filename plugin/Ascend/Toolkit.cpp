//===- Toolkit.cpp - Runs the vendor's compiler and linker ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Ascend/Toolkit.h"

#include "asc/abi/chips.h"
#include "lowering/Ascend/Loader.h"
#include "plugin/Ascend/ToolRunner.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace asc_plugin;
using namespace llvm;

constexpr const char *kCompiler = "/ccec_compiler/bin/bisheng";
/// Upstream's linker has no emulation for the device.
constexpr const char *kLinker = "/ccec_compiler/bin/ld.lld";

Expected<Toolkit> Toolkit::find() {
  Toolkit toolkit;
  toolkit.home = sys::Process::GetEnv("ASCEND_HOME_PATH").value_or("");
  const std::string host =
      Triple(sys::getProcessTriple()).getArchName().str() + "-linux";
  SmallVector<std::string> tried;
  for (const std::string &directory : {host, {"tools"}, {"compiler"}}) {
    toolkit.base = toolkit.home + "/" + directory;
    tried.push_back("'" + toolkit.base + "/ccec_compiler/bin'");
    if (!toolkit.home.empty() && sys::fs::exists(toolkit.base + kCompiler) &&
        sys::fs::exists(toolkit.base + kLinker))
      return toolkit;
  }
  return createStringError(
      "the Ascend target needs 'bisheng' and 'ld.lld' of the CANN toolkit, " +
      (toolkit.home.empty()
           ? "but ASCEND_HOME_PATH is not set; run the toolkit's set_env.sh"
           : "but under ASCEND_HOME_PATH they are in none of " +
                 join(tried, ", ")) +
      " ('-fplugin-arg-asc-emit-ascendc=FILE' needs no toolkit)");
}

std::vector<std::string>
Toolkit::getCompileCommand(const DeviceSource &source) const {
  std::vector<std::string> command = {base + kCompiler};
  const auto add = [&](StringRef words) {
    append_range(command, map_range(split(words, ' '),
                                    [](StringRef word) { return word.str(); }));
  };
  add("-c -x cce -O3 -std=c++17 --cce-aicore-only "
      "--cce-disable-kernel-global-attr-check "
      "-mllvm -cce-aicore-stack-size=0x8000 "
      "-mllvm -cce-aicore-function-stack-size=0x8000 "
      "-mllvm -cce-aicore-dcci-insert-for-scalar=false "
      "--cce-auto-sync -mllvm -api-deps-filter");
  for (const char *part : {"", "/impl", "/interface"})
    command.push_back("-I" + home + "/compiler/tikcpp/tikcfw" + part);
  // Later releases of the toolkit keep their headers here.
  for (const char *part :
       {"", "/include", "/include/basic_api", "/include/adv_api",
        "/include/utils", "/impl/basic_api", "/impl/adv_api", "/impl/utils"})
    if (sys::fs::is_directory(base + "/asc" + part))
      command.push_back("-I" + base + "/asc" + part);
  add(source.prints ? "-DASCENDC_DUMP=1" : "-DASCENDC_DUMP=0");
  add("-D__NPU_TILING__ -DTILING_KEY_VAR=0");
  if (const std::string version = home + "/include/version/cann_version.h";
      sys::fs::exists(version))
    command.insert(command.end(), {"-include", version});
  if (source.kind.starts_with("mix"))
    add("-cce-enable-mix -D__MIX_CORE_MACRO__=1");
  if (source.kind == "mix_1_1")
    add("-D__MIX_CORE_AIC_RATION__=1");
  return command;
}

std::optional<std::string> Toolkit::build(const DeviceSource &source,
                                          Reporter &reporter) const {
  ToolRunner runner(reporter, source.line);
  // The directory's random name must not get into the binary.
  const std::string text = ("#define " + mlir::asc::ascend::kForLoaderMacro +
                            "\n#line 1 \"kernels.cce\"\n" + source.text)
                               .str();
  if (!runner.open() || !runner.write("kernels.cce", text))
    return std::nullopt;

  std::vector<std::string> link = {base + kLinker, "-m", "aicorelinux",
                                   "-Ttext=0"};
  for (const std::string core : {"cube", "vec"}) {
    if (source.kind == (core == "cube" ? "vector" : "cube"))
      continue;
    link.push_back(runner.getPath(core + ".o"));
    std::vector<std::string> command = getCompileCommand(source);
    command.insert(command.end(),
                   {std::string("--cce-aicore-arch=") +
                        asc_abi::kArchitecture.coreName + "-" + core,
                    runner.getPath("kernels.cce"), "-o", link.back()});
    ToolRunner::Outcome outcome = runner.run(command);
    // A branch reaches only 16 bits, unless all of them are made slower.
    if (!outcome.problem.empty() &&
        StringRef(outcome.output).contains("imm range")) {
      command.insert(command.end(), {"-mllvm", "-cce-aicore-jump-expand=true"});
      outcome = runner.run(command);
    }
    if (!runner.report(outcome))
      return std::nullopt;
  }
  link.insert(link.end(), {"-static", "-o", runner.getPath("kernels.bin")});
  if (!runner.report(runner.run(link)))
    return std::nullopt;
  return runner.read("kernels.bin");
}
