// Kernels come and go with their libraries, at any time in a program's life.
//
// RUN: %clangxx -DLIBRARY -shared -fPIC %s %runtime -o %t.so
// RUN: %clangxx %s %runtime -o %t && %t %t.so | FileCheck %s

#include "Inputs/HandWritten.h"

#include <dlfcn.h>

static void say(Core *core, const char *text) {
  if (core->blockIdx == 0)
    std::puts(text);
}

#ifdef LIBRARY

static const HandWritten<say> loaded("loaded");
extern "C" {
void (*kernel)(const char *) = loaded.stub;
}

#else

// CHECK: before main
[[gnu::constructor(101)]] static void early() {
  asc::launch(HandWritten<say>("early").stub, 4, "before main");
}

int main(int, char **argv) {
  {
    std::optional<HandWritten<say>> first("first"), second("second");
    first.reset();
    // CHECK-NEXT: one copy left
    asc::launch(HandWritten<say>::stub, 1, "one copy left");
    second.reset();
    // CHECK-NEXT: it is no
    report(asc::try_launch(HandWritten<say>::stub, 1, "none left"));
  }

  // CHECK-NEXT: from the library
  // CHECK-NEXT: it is no
  // CHECK-NEXT: from the library
  // CHECK-NEXT: it is no
  for (int i = 0; i < 2; ++i) {
    void *library = dlopen(argv[1], RTLD_NOW);
    EXPECT(library);
    auto kernel =
        *static_cast<void (**)(const char *)>(dlsym(library, "kernel"));
    asc::launch(kernel, 4, "from the library");
    dlclose(library);
    report(asc::try_launch(kernel, 4, "unloaded"));
  }
}

// CHECK-NEXT: after main
[[gnu::destructor(101)]] static void late() {
  asc::launch(HandWritten<say>("late").stub, 4, "after main");
}

#endif
