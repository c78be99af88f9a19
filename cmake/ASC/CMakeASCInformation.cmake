# How CMake compiles and links the language ASC.

include(CMakeCommonLanguageInclude)

set(CMAKE_ASC_FLAGS_INIT "$ENV{ASCFLAGS} ${CMAKE_ASC_FLAGS_INIT}")
string(APPEND CMAKE_ASC_FLAGS_DEBUG_INIT " -O0 -g")
string(APPEND CMAKE_ASC_FLAGS_RELEASE_INIT " -O3 -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_RELWITHDEBINFO_INIT " -O2 -g -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_MINSIZEREL_INIT " -Os -DNDEBUG")
cmake_initialize_per_config_variable(CMAKE_ASC_FLAGS
                                     "Flags used by the ASC compiler")

if(CMAKE_ASC_RUN_MODE AND NOT CMAKE_ASC_RUN_MODE MATCHES "^(npu|cpu|sim)$")
  message(FATAL_ERROR "CMAKE_ASC_RUN_MODE is '${CMAKE_ASC_RUN_MODE}'; "
                      "expected npu, cpu or sim")
endif()
if(CMAKE_ASC_ENABLE_SIMT)
  message(FATAL_ERROR "CMAKE_ASC_ENABLE_SIMT is on, but dav-2201 has no SIMT")
endif()
if(NOT CMAKE_ASC_STANDARD)
  set(CMAKE_ASC_STANDARD 17)
endif()

# These come before the project's own flags, which therefore win. The vendor's
# compiler optimises unless it is told not to.
set(_asc_flags "-std=c++${CMAKE_ASC_STANDARD} -O2")
foreach(_asc_chip IN LISTS CMAKE_ASC_ARCHITECTURES)
  string(APPEND _asc_flags " --npu-arch=${_asc_chip}")
endforeach()
# Projects also keep the names of other chips there, for other build systems.
string(TOLOWER "${SOC_VERSION}" _asc_chip)
if(_asc_chip MATCHES "^ascend910(b|_93)")
  string(APPEND _asc_flags " --npu-soc=${SOC_VERSION}")
endif()
unset(_asc_chip)
if(CMAKE_ASC_RUN_MODE STREQUAL "cpu")
  string(APPEND _asc_flags " -g -DASCENDC_CPU_DEBUG")
endif()
if(ASC_CHECK)
  string(APPEND _asc_flags " -fplugin-arg-asc-check")
endif()
# A flag, unlike a rule, makes objects out of date when it changes.
string(PREPEND CMAKE_ASC_FLAGS "${_asc_flags} ")
unset(_asc_flags)

set(CMAKE_INCLUDE_FLAG_ASC "-I")
set(CMAKE_INCLUDE_SYSTEM_FLAG_ASC "-isystem ")
set(CMAKE_ASC_COMPILE_OPTIONS_PIC -fPIC)
set(CMAKE_ASC_COMPILE_OPTIONS_PIE -fPIE)
set(CMAKE_ASC_COMPILE_OPTIONS_VISIBILITY -fvisibility=)
set(CMAKE_ASC_LINKER_WRAPPER_FLAG "-Xlinker" " ")

set(CMAKE_DEPFILE_FLAGS_ASC "-MD -MT <DEP_TARGET> -MF <DEP_FILE>")
set(CMAKE_ASC_DEPFILE_FORMAT gcc)
set(CMAKE_ASC_DEPENDS_USE_COMPILER TRUE)

set(CMAKE_SHARED_LIBRARY_ASC_FLAGS -fPIC)
set(CMAKE_SHARED_LIBRARY_SONAME_ASC_FLAG "-Wl,-soname,")
set(CMAKE_EXE_EXPORTS_ASC_FLAG "-Wl,--export-dynamic")
foreach(_asc_kind EXECUTABLE SHARED_LIBRARY)
  set(CMAKE_${_asc_kind}_RUNTIME_ASC_FLAG "-Wl,-rpath,")
  set(CMAKE_${_asc_kind}_RUNTIME_ASC_FLAG_SEP ":")
  set(CMAKE_${_asc_kind}_RPATH_LINK_ASC_FLAG "-Wl,-rpath-link,")
endforeach()

string(JOIN " " CMAKE_ASC_COMPILE_OBJECT ${CMAKE_ASC_COMPILER_LAUNCHER}
  "<CMAKE_ASC_COMPILER> <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT>"
  "-c -x asc <SOURCE>")
string(JOIN " " CMAKE_ASC_LINK_EXECUTABLE ${CMAKE_ASC_LINKER_LAUNCHER}
  "<CMAKE_ASC_COMPILER> <FLAGS> <CMAKE_ASC_LINK_FLAGS> <LINK_FLAGS> <OBJECTS>"
  "-o <TARGET> <LINK_LIBRARIES>")
string(JOIN " " CMAKE_ASC_CREATE_SHARED_LIBRARY ${CMAKE_ASC_LINKER_LAUNCHER}
  "<CMAKE_ASC_COMPILER> -shared <LANGUAGE_COMPILE_FLAGS> <LINK_FLAGS>"
  "<SONAME_FLAG><TARGET_SONAME> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_ASC_CREATE_SHARED_MODULE "${CMAKE_ASC_CREATE_SHARED_LIBRARY}")
set(CMAKE_ASC_ARCHIVE_CREATE "<CMAKE_AR> qc <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_APPEND "<CMAKE_AR> q <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_FINISH "<CMAKE_RANLIB> <TARGET>")

set(CMAKE_ASC_INFORMATION_LOADED 1)
