// Launches that the runtime refuses.
//
// RUN: %clangxx %s %runtime -o %t && %t | FileCheck %s --match-full-lines

#include "Inputs/HandWritten.h"

static void body(Core *, int, double) {}
static void plain() {}

int main() {
  // CHECK: cannot launch the function at 0x{{[0-9a-f]+}}: it is no {{\[\[}}asc::kernel]], or was compiled without the plugin
  report(asc::try_launch(plain, 1));
  // CHECK-NEXT: cannot launch the function at 0: {{.*}}
  report(asc::try_launch(static_cast<void (*)()>(nullptr), 1));

  HandWritten<body> k("ns::k<float>");
  // CHECK-NEXT: kernel 'ns::k<float>': bad argument: the number of blocks is 0, but must be in [1, 65535]
  // CHECK-NEXT: {{.*}} blocks is -1, but must be in [1, 65535]
  // CHECK-NEXT: {{.*}} blocks is 65536, but must be in [1, 65535]
  // CHECK-NEXT: {{.*}} blocks is 4294967297, but must be in [1, 65535]
  for (const int64_t blocks : {0L, -1L, 65536L, (1L << 32) + 1})
    report(asc::try_launch(k.stub, blocks, 1, 2));

  // As when two files declare the kernel differently.
  const auto stub = k.kernel.stub;
  // CHECK-NEXT: {{.*}}: bad argument: the number of arguments is 1, but the kernel was compiled with 2
  report(asc::try_launch(reinterpret_cast<void (*)(int)>(stub), 1, 1));
  // CHECK-NEXT: {{.*}}: bad argument: argument 2 has 4 bytes, but the kernel was compiled with 8
  report(asc::try_launch(reinterpret_cast<void (*)(int, int)>(stub), 1, 1, 2));

  using asc_abi::CpuIsa;
  k.image.isa = k.kIsa == CpuIsa::Neon ? CpuIsa::X86V3 : CpuIsa::Neon;
  // CHECK-NEXT: {{.*}}: it was compiled for {{neon|x86-64-v3}}, which this CPU lacks; {{.*}}cpu-isa=NAME
  report(asc::try_launch(k.stub, 1, 1, 2));
  k.image.isa = k.kIsa;

  k.image.target = asc_abi::Target::Ascend;
  // CHECK-NEXT: {{.*}}: it has no CPU image; compile it with -fplugin-arg-asc-target=cpu (the Ascend runtime cannot be loaded; {{.*}})
  report(asc::try_launch(k.stub, 1, 1, 2));
  k.image.target = asc_abi::Target::Cpu;

  // CHECK-NEXT: {{.*}}: it was built for version 1 of the runtime, but this is version {{[0-9]+}}; rebuild it
  // CHECK-NEXT: {{.*}}: it was built for version 1000 of the runtime, {{.*}}; rebuild it
  for (const uint32_t version : {1, 1000}) {
    k.kernel.version = version;
    report(asc::try_launch(k.stub, 1, 1, 2));
  }
  k.kernel.version = asc_abi::kVersion;

  // CHECK-NEXT: ok
  report(asc::try_launch(k.stub, 1, 1, 2));
}
