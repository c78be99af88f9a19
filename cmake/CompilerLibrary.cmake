# Finds LLVM, Clang and MLIR, and defines how the compiler's parts are built.

set(ASC_LLVM_MAJOR 22)
# The LLVM of the compiler comes first: that is the Clang that loads the plugin.
file(REAL_PATH "${CMAKE_CXX_COMPILER}" compiler)
cmake_path(SET compiler_prefix NORMALIZE "${compiler}/../..")
find_package(LLVM CONFIG REQUIRED
  HINTS "${compiler_prefix}" "/usr/lib/llvm-${ASC_LLVM_MAJOR}")
if(NOT LLVM_VERSION_MAJOR EQUAL ASC_LLVM_MAJOR)
  message(FATAL_ERROR "asc-clang needs LLVM ${ASC_LLVM_MAJOR}, but found "
    "${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}. Set CMAKE_PREFIX_PATH.")
endif()
find_package(Clang CONFIG REQUIRED PATHS "${LLVM_LIBRARY_DIR}/cmake/clang"
  NO_DEFAULT_PATH)
find_package(MLIR CONFIG REQUIRED PATHS "${LLVM_LIBRARY_DIR}/cmake/mlir"
  NO_DEFAULT_PATH)
find_program(ASC_MLIR_TABLEGEN mlir-tblgen REQUIRED
  PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)

add_library(asc_compiler_options INTERFACE)
target_include_directories(asc_compiler_options INTERFACE
  "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_include_directories(asc_compiler_options SYSTEM INTERFACE
  "${PROJECT_BINARY_DIR}/generated" ${LLVM_INCLUDE_DIRS})
# The time goes into LLVM and MLIR, so our own code gains nothing from more than
# -O1, which builds much faster.
target_compile_options(asc_compiler_options INTERFACE
  -fno-exceptions -fvisibility-inlines-hidden -ffunction-sections
  -fdata-sections "$<$<CONFIG:Release>:-O1>")

# asc_compiler_library(NAME SOURCES file... LINK library... PCH header|target)
function(asc_compiler_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;LINK")
  add_library(${name} OBJECT ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC asc_compiler_options ${arg_LINK})
  add_dependencies(${name} asc_generated)
  if(TARGET ${arg_PCH})
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH})
  else()
    target_precompile_headers(${name} PRIVATE ${arg_PCH})
  endif()
endfunction()

add_custom_target(asc_generated)

# asc_tablegen(FILE.td SUFFIX ARGS...) writes, beside FILE's place in
# generated/, the file whose name is FILE's stem and SUFFIX.
function(asc_tablegen source suffix)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE stem)
  cmake_path(REMOVE_EXTENSION stem)
  set(output "${PROJECT_BINARY_DIR}/generated/${stem}${suffix}")
  cmake_path(GET output PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${ASC_MLIR_TABLEGEN}" ${ARGN} "-I${PROJECT_SOURCE_DIR}" ${includes}
      "${source}" --write-if-changed -o "${output}" -d "${output}.d"
    DEPENDS "${source}" DEPFILE "${output}.d" VERBATIM
    COMMENT "Generating ${stem}${suffix}")
  string(MAKE_C_IDENTIFIER "asc_${stem}${suffix}" target)
  add_custom_target(${target} DEPENDS "${output}")
  add_dependencies(asc_generated ${target})
endfunction()
