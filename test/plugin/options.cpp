// The plugin's options, and a compiler without the plugin.
//
// RUN: %asc_cxx -fsyntax-only %s -fplugin-arg-asc-help \
// RUN:   -fplugin-arg-asc-target=cpu -fplugin-arg-asc-no-fuse \
// RUN:   -fplugin-arg-asc-cpu-isa=native | FileCheck %s --check-prefix HELP
// HELP: Options of the asc plugin, each after -fplugin-arg-asc-:
// HELP: save=DIR
//
// RUN: rm -rf %t && %asc_cxx -fsyntax-only %s -fplugin-arg-asc-save=%t/new
// RUN: FileCheck %s --check-prefix MLIR < %t/new/options.asc.mlir
// RUN: FileCheck %s --check-prefix MLIR < %t/new/options.opt.mlir
// RUN: FileCheck %s --check-prefix LLVM < %t/new/options.ll
// MLIR: asc.duplicate
// LLVM: define {{.*}}fill
//
// DEFINE: %{refuse} = not %asc_cxx -fsyntax-only %s -fplugin-arg-asc
// RUN: %{refuse}-fast 2>&1 | FileCheck %s --check-prefix UNKNOWN
// UNKNOWN: error: unknown option '-fplugin-arg-asc-fast'; '-fplugin-arg-asc-help' lists the options
// RUN: %{refuse}-save 2>&1 | FileCheck %s --check-prefix EMPTY
// EMPTY: error: '-fplugin-arg-asc-save' needs a value
// RUN: %{refuse}-save=%s/x 2>&1 | FileCheck %s --check-prefix PATH
// PATH: error: {{.*}}options.cpp/x': Not a directory
// RUN: %{refuse}-target=gpu 2>&1 | FileCheck %s --check-prefix TARGET
// TARGET: error: '-fplugin-arg-asc-target=gpu' names an unknown target; use 'cpu', 'ascend' or both
// RUN: %{refuse}-target=ascend -fplugin-arg-asc-check 2>&1 \
// RUN:   | FileCheck %s --check-prefix ASCEND
// ASCEND: error: '-fplugin-arg-asc-check' checks kernels on the CPU; use 'target=cpu,ascend'
// RUN: %{refuse}-check=all 2>&1 | FileCheck %s --check-prefix CHECKED
// CHECKED: error: '-fplugin-arg-asc-check=all' takes only 'auto-sync' and 'lenient'
// RUN: %{refuse}-cpu-isa=z80 2>&1 | FileCheck %s --check-prefix ISA
// ISA: error: '-fplugin-arg-asc-cpu-isa=z80' names an unknown instruction set; use {{.*}}native
//
// RUN: not %asc_cxx -fsyntax-only -ffp-eval-method=double %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix WIDE
// WIDE: error: a kernel has no excess precision; compile this file with '-ffp-eval-method=source'
//
// RUN: not %clangxx -w -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix PLAIN

#include <asc_builtins.h>

[[asc::kernel]] void fill(asc::LocalTensor<float> tensor) {
  // PLAIN: options.cpp:[[#@LINE+1]]:3: error: {{.*}}kernels need the asc plugin; compile this file with asc-clang++
  asc::duplicate(tensor, 1, 8);
}
