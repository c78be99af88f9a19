cmake_minimum_required(VERSION 3.25)
project(AscClang VERSION 0.1.0 LANGUAGES C CXX)

option(ASC_BUILD_TESTS "Set up the lit test suite" ${PROJECT_IS_TOP_LEVEL})
option(ASC_BUILD_BENCH "Build the benchmarks" OFF)
option(ASC_USE_CCACHE "Compile through ccache if it is installed" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An LLVM outside the loader's path must still be found after an install.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_compile_options(-Wall -Wextra -Wno-unused-parameter)

# The build tree has the shape of an install.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include"
     SYMBOLIC)

include(cmake/Ccache.cmake)
include(cmake/CompilerLibrary.cmake)

add_subdirectory(container)
add_subdirectory(dialect)
add_subdirectory(lowering)
add_subdirectory(plugin)
add_subdirectory(runtime)
add_subdirectory(tools)

include(cmake/ForwardingHeaders.cmake)
include(cmake/Package.cmake)
include(cmake/Toolkit.cmake)

if(ASC_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(ASC_BUILD_BENCH)
  # bench/ is a project of its own, which bench/run builds in build/bench.
  set(AscClang_DIR "${PROJECT_BINARY_DIR}/lib/cmake/AscClang")
  add_subdirectory(bench bench-in-tree)
endif()
