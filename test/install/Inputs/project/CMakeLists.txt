cmake_minimum_required(VERSION 3.20)
project(Outside CXX)
if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(AscClang GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(AscClang)
else()
  find_package(AscClang 0.1 REQUIRED)
endif()

add_library(fill STATIC fill.cpp)
asc_enable(fill)

add_library(scale SHARED)
asc_enable(scale TARGETS cpu)
target_sources(scale PRIVATE scale.cpp)

# Only launches, so it gets what it needs from the two libraries.
add_executable(app main.cpp)
target_link_libraries(app fill scale)
