# The benchmarks use asc-clang as any outside project would. bench/run builds
# and runs them.
cmake_minimum_required(VERSION 3.25)
project(AscClangBench LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O3 -march=native -Wall -Wextra)

find_package(AscClang REQUIRED)
find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
# oneDNN's own CMake package demands OpenCL's headers, which nothing here uses.
find_library(DNNL_LIBRARY dnnl REQUIRED)

# The plugin never sees the peers.
add_library(peers OBJECT Eigen.cpp Highway.cpp OneDnn.cpp)
target_link_libraries(peers PUBLIC Eigen3::Eigen hwy::hwy ${DNNL_LIBRARY} gomp)

add_library(timing OBJECT Main.cpp Throughput.cpp)
target_link_libraries(timing PUBLIC benchmark::benchmark)

add_executable(throughput Kernels.cpp AscendC.cpp)
target_link_libraries(throughput PRIVATE peers timing)
asc_enable(throughput)

# The same kernels under the checker, and as it runs them but unchecked.
foreach(option check no-fuse)
  add_executable(throughput-${option} Kernels.cpp AscendC.cpp)
  target_link_libraries(throughput-${option} PRIVATE peers timing)
  target_compile_options(throughput-${option} PRIVATE -fplugin-arg-asc-${option})
  asc_enable(throughput-${option})
endforeach()

add_executable(launch Launch.cpp)
target_link_libraries(launch PRIVATE benchmark::benchmark)
asc_enable(launch)

add_executable(timeline Timeline.cpp)
asc_enable(timeline CHECK)

find_library(OPENBLAS_LIBRARY openblas REQUIRED)
add_library(matmul-timing OBJECT Main.cpp Matmul.cpp)
target_link_libraries(matmul-timing PUBLIC benchmark::benchmark ${OPENBLAS_LIBRARY})

add_executable(matmul MatmulHighLevel.cpp MatmulLowLevel.cpp)
target_link_libraries(matmul PRIVATE matmul-timing)
asc_enable(matmul)
