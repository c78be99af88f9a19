find_package(Boost REQUIRED CONFIG COMPONENTS context)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_library(asc_runtime SHARED
  Acl/Binary.cpp
  Acl/Compile.cpp
  Acl/Device.cpp
  Acl/DirectCalls.cpp
  Acl/Error.cpp
  Acl/Event.cpp
  Acl/Float16.cpp
  Acl/Graph.cpp
  Acl/HostPointers.cpp
  Acl/Memory.cpp
  Acl/Pending.cpp
  Acl/Stream.cpp
  Ascend/Device.cpp
  Ascend/Launch.cpp
  Ascend/Library.cpp
  Ascend/Pointers.cpp
  Check/AtomicTargets.cpp
  Check/Bounds.cpp
  Check/Checker.cpp
  Check/Cores/CooperatingBlocks.cpp
  Check/Cores/Cores.cpp
  Check/Cores/DataCache.cpp
  Check/Cores/Digests.cpp
  Check/Cores/IndependentBlocks.cpp
  Check/Cores/Knowledge.cpp
  Check/Cores/Use.cpp
  Check/CubeOrder.cpp
  Check/Entries.cpp
  Check/Findings.cpp
  Check/Flags.cpp
  Check/Garbage.cpp
  Check/GarbageGlobal.cpp
  Check/GarbageLanes.cpp
  Check/GarbageMoves.cpp
  Check/GarbagePointers.cpp
  Check/GarbageProducts.cpp
  Check/GarbageReports.cpp
  Check/Leftovers.cpp
  Check/IndexedAccesses.cpp
  Check/Op.cpp
  Check/Options.cpp
  Check/Overlap.cpp
  Check/PipeOrder.cpp
  Check/QueueEvents.cpp
  Check/Report.cpp
  Check/Shadow.cpp
  Check/Suppressions.cpp
  Check/Tensors.cpp
  Check/BoundsViolation.cpp
  Check/UnwrittenBytes.cpp
  Core/Allocations.cpp
  Core/Arena.cpp
  Core/Core.cpp
  Core/Fault.cpp
  Core/Fiber.cpp
  Core/ForkSafe.cpp
  Core/HeldText.cpp
  Core/LoopWatch.cpp
  Core/Metrics.cpp
  Core/Output.cpp
  Core/Pipe.cpp
  Core/Scheduler.cpp
  Core/Signals.cpp
  Core/StalledLaunch.cpp
  Core/CrossCoreState.cpp
  Core/Threads.cpp
  Cube/Gemm.cpp
  Cube/Im2col.cpp
  Cube/Image.cpp
  Cube/Loads.cpp
  Cube/Matmul.cpp
  Cube/Mmad.cpp
  Cube/TilingRequest.cpp
  Cube/TilingSearch.cpp
  Host/Bindings.cpp
  Host/Blocks.cpp
  Host/Cpu.cpp
  Host/Failure.cpp
  Host/Launch.cpp
  Host/Memory.cpp
  Host/Registry.cpp
  Host/Settings.cpp
  Host/Stream.cpp
  Host/StreamCalls.cpp
  Host/Target.cpp
  Host/Workers.cpp
  Ops/Atomic.cpp
  Ops/BFloat16.cpp
  Ops/Cooperate.cpp
  Ops/Copy.cpp
  Ops/CrossCore.cpp
  Ops/Gather.cpp
  Ops/Guard.cpp
  Ops/Observe.cpp
  Ops/PipeOps.cpp
  Ops/Print.cpp
  Ops/Scratch.cpp
  Ops/Select.cpp
  Ops/Sort.cpp
  Ops/TilingKey.cpp
  Ops/Transpose.cpp
  Timeline/LaunchTrace.cpp
  Timeline/Timeline.cpp
  Timeline/TraceFile.cpp
  Timeline/Tracer.cpp)

target_include_directories(asc_runtime
  PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/ascendc"
  PRIVATE .)
target_compile_features(asc_runtime PUBLIC cxx_std_17)
# The last two give the same bits on every host.
target_compile_options(asc_runtime PRIVATE
  -fno-semantic-interposition -ffp-contract=off -fsigned-char)
set_source_files_properties(Core/Fiber.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=all)
target_link_libraries(asc_runtime PRIVATE
  asc_container Boost::context nlohmann_json::nlohmann_json
  Threads::Threads ${CMAKE_DL_LIBS})

# nodelete: worker threads outlive a dlclose of the last library with kernels.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
target_link_options(asc_runtime PRIVATE
  "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
# A sanitizer's own functions are in the program.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=)
  target_link_options(asc_runtime PRIVATE "LINKER:-z,defs")
endif()
set_target_properties(asc_runtime PROPERTIES LINK_DEPENDS "${exports}")

configure_file(asc-link.cfg "${PROJECT_BINARY_DIR}/lib/asc-link.cfg" COPYONLY)
install(TARGETS asc_runtime LIBRARY DESTINATION lib)
install(FILES asc-link.cfg DESTINATION lib)
