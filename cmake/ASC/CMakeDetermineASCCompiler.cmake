# The compiler of the language ASC is this package's asc-clang++.

set(CMAKE_ASC_COMPILER "${ASC_PREFIX}/bin/asc-clang++"
    CACHE FILEPATH "Ascend C compiler")
mark_as_advanced(CMAKE_ASC_COMPILER)
set(CMAKE_ASC_COMPILER_ENV_VAR "")

if(NOT CMAKE_AR)
  include(CMakeFindBinUtils)
endif()

configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
               "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
