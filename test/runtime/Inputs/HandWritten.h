//===- HandWritten.h - Kernels that are described without the plugin ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TEST_RUNTIME_HANDWRITTEN_H
#define ASC_TEST_RUNTIME_HANDWRITTEN_H

#include "asc/abi/ops.h"
#include "asc/host.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

using asc_abi::Core;

/// Registers `Body`, which takes the core and then its arguments, as a kernel.
/// Tests may edit the descriptor afterwards.
template <auto Body>
struct HandWritten;

template <typename... Params, void (*Body)(Core *, Params...)>
struct HandWritten<Body> {
  explicit HandWritten(const char *name) {
    uint32_t end = 0;
    [[maybe_unused]] auto place = [&](uint32_t size, uint32_t alignment) {
      const uint32_t offset = (end + alignment - 1) / alignment * alignment;
      end = offset + size;
      return asc_abi::Parameter{offset, size};
    };
    parameters = {place(sizeof(Params), alignof(Params))...};
    kernel = {asc_abi::kVersion,
              end,
              sizeof...(Params),
              1,
              reinterpret_cast<asc_abi::Stub>(stub),
              name,
              "[]",
              parameters.data(),
              &image};
    asc_abi::asc_rt_register_kernel(&kernel);
  }
  HandWritten(const HandWritten &) = delete;
  ~HandWritten() { asc_abi::asc_rt_unregister_kernel(&kernel); }

  static void stub(Params...) noexcept {
    asc_abi::asc_rt_device_only("the stub");
  }

  template <size_t... I>
  static void call(Core *core, [[maybe_unused]] const char *packed,
                   std::index_sequence<I...>) {
    Body(core,
         *reinterpret_cast<const Params *>(packed + parameters[I].offset)...);
  }

  static void entry(Core *core, const void *packed) {
    call(core, static_cast<const char *>(packed),
         std::index_sequence_for<Params...>());
  }

#ifdef __x86_64__
  static constexpr auto kIsa = asc_abi::CpuIsa::X86V2;
#else
  static constexpr auto kIsa = asc_abi::CpuIsa::Neon;
#endif
  static inline std::array<asc_abi::Parameter, sizeof...(Params)> parameters;
  asc_abi::Image image{asc_abi::Target::Cpu, asc_abi::CoreKind::Vector, kIsa, 0,
                       entry};
  asc_abi::Kernel kernel;
};

inline void report(const std::optional<asc::Error> &error) {
  std::puts(error ? error->what() : "ok");
}

inline void callBody(Core *core, void (*body)(Core *)) { body(core); }

/// Runs `body` as the blocks of a kernel named 'k', and prints how that ended.
inline void run(void (*body)(Core *), int64_t blocks = 1) {
  const HandWritten<callBody> k("k");
  report(asc::try_launch(k.stub, blocks, body));
}

#define EXPECT(condition)                                                      \
  ((condition) ? void()                                                        \
               : (std::fprintf(stderr, "%s:%d: expected %s\n", __FILE__,       \
                               __LINE__, #condition),                          \
                  std::abort()))

#endif // ASC_TEST_RUNTIME_HANDWRITTEN_H
