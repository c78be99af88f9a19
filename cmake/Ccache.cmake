# Compiles through ccache, precompiled headers and their users included.

find_program(ASC_CCACHE ccache)
if(NOT ASC_USE_CCACHE OR NOT ASC_CCACHE OR CMAKE_CXX_COMPILER_LAUNCHER)
  return()
endif()

# Without these, ccache passes over every file that has a precompiled header.
set(CMAKE_CXX_COMPILER_LAUNCHER
    env "CCACHE_SLOPPINESS=pch_defines,time_macros" "${ASC_CCACHE}")
add_compile_options(
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
