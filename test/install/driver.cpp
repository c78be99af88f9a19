// asc-clang++ adds its flags in every mode, and Clang finds none unused.
//
// RUN: %asc_cxx -Werror -fsyntax-only %s 2>&1 | count 0
// RUN: %asc_cxx -Werror -E %s -o %t.ii 2>&1 | count 0
// RUN: %asc_cxx -Werror -S %t.ii -o %t.s 2>&1 | count 0
// RUN: %asc_cxx -Werror -c %t.s -o %t.o 2>&1 | count 0
// RUN: %asc_cxx -Werror %t.o -o %t 2>&1 | count 0
// RUN: %t | FileCheck %s -DTEXT=default
// RUN: %asc_cxx -Werror -Wl,--as-needed '-DTEXT="two words"' -x c++ - -o %t < %s
// RUN: %t | FileCheck %s '-DTEXT=two words'
// CHECK: [[TEXT]] 3
//
// RUN: %asc_cxx -Werror -x c++-header %s -o %t.pch 2>&1 | count 0
//
// RUN: %asc_cxx -M %s | FileCheck %s --check-prefix=DEPENDS
// DEPENDS: libasc_plugin.so
//
// RUN: %asc_cxx --version | FileCheck %s --check-prefix=VERSION
// RUN: %asc_cxx -v 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: clang version 22
//
// RUN: not %asc_cxx 2>&1 | FileCheck %s --check-prefix=NO-INPUT
// NO-INPUT: error: no input files
//
// RUN: env ASC_CLANG=%t.absent sh -c '"$0" --version; echo status $?' %asc_cxx 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING: asc-clang++: error: cannot run '{{.*}}.absent': No such file or directory
// MISSING-NEXT: asc-clang++: note: the plugin needs Clang 22.{{.*}} set ASC_CLANG
// MISSING-NEXT: status 127

#include <asc/host.h>
#include <cstdio>

#ifndef TEXT
#define TEXT "default"
#endif

int main() { std::printf("%s %zu\n", TEXT, asc::DeviceBuffer<int>(3).size()); }
