cmake_minimum_required(VERSION 3.16)

if(AS_CXX)
  project(Digits LANGUAGES CXX)
  find_package(AscClang REQUIRED)
  add_executable(app main.cpp first.asc)
  asc_enable(app)
  target_sources(app PRIVATE $<$<BOOL:1>:second.cce>)
  return()
endif()

find_package(ASC REQUIRED)
project(Digits LANGUAGES ASC CXX)

add_library(first STATIC first.asc)
target_compile_options(first PRIVATE
  $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201>)
add_library(second SHARED second.cce)
target_link_libraries(second PRIVATE tiling_api register platform)

add_executable(app main.cpp)
target_include_directories(app PRIVATE $ENV{ASCEND_HOME_PATH}/include)
target_link_libraries(app PRIVATE first second ascendcl m dl)
