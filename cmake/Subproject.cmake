# For a build inside a user's project, as by FetchContent. Their flags are for
# their code: a sanitized plugin would not load into Clang, and fast-math or -O0
# in the runtime would change kernels' results or their speed.

set_directory_properties(PROPERTIES
  COMPILE_DEFINITIONS "" COMPILE_OPTIONS "" INCLUDE_DIRECTORIES ""
  LINK_LIBRARIES "" LINK_OPTIONS "")
set(CMAKE_CXX_FLAGS "-O2 -DNDEBUG")
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS "")
endforeach()
foreach(config IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "${config}" config)
  foreach(flags CXX EXE_LINKER MODULE_LINKER SHARED_LINKER)
    set(CMAKE_${flags}_FLAGS_${config} "")
  endforeach()
  # All configurations share one tree in the shape of an install.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY_${config} "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY_${config} "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_${config}_POSTFIX "")
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
endforeach()
set(CMAKE_CXX_VISIBILITY_PRESET default)
set(CMAKE_CXX_CLANG_TIDY "")
foreach(feature COMPILE_WARNING_AS_ERROR INTERPROCEDURAL_OPTIMIZATION UNITY_BUILD)
  set(CMAKE_${feature} OFF)
endforeach()
