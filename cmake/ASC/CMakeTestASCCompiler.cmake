# Fails early if asc-clang++ cannot find its Clang.

execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --version
                RESULT_VARIABLE _asc_result ERROR_VARIABLE _asc_error
                OUTPUT_QUIET)
if(NOT _asc_result EQUAL 0)
  file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake")
  message(FATAL_ERROR
          "${CMAKE_ASC_COMPILER} does not run: ${_asc_result}\n${_asc_error}")
endif()
set(CMAKE_ASC_COMPILER_WORKS TRUE)
