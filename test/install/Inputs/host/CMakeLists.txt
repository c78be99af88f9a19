cmake_minimum_required(VERSION 3.20)
project(Host CXX)
find_package(AscClang REQUIRED)

add_executable(app ../project/main.cpp)
target_link_libraries(app "${KERNELS}/libfill.a" "${KERNELS}/libscale.so"
                      AscClang::runtime)
