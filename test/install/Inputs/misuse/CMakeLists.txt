# Calls asc_enable(${ARGUMENTS}), as if Clang had version ${CLANG}.
cmake_minimum_required(VERSION 3.20)
project(Misuse CXX)
find_package(AscClang REQUIRED)

if(CLANG)
  set(CMAKE_CXX_COMPILER_VERSION "${CLANG}")
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_library(fill STATIC ../project/fill.cpp)
separate_arguments(ARGUMENTS)
asc_enable(${ARGUMENTS})
