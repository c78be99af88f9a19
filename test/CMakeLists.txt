find_package(Boost REQUIRED CONFIG COMPONENTS context)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(ASC_GXX g++ REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# A stand-in for the vendor's toolkit. It is never installed.
set(toolkit "${CMAKE_CURRENT_BINARY_DIR}/toolkit")
file(MAKE_DIRECTORY "${toolkit}/tools/ccec_compiler/bin")
foreach(tool bisheng ld.lld)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/ascend/Inputs/tools.py"
       "${toolkit}/tools/ccec_compiler/bin/${tool}" SYMBOLIC)
endforeach()

# It runs kernels with a private copy of the runtime's floors.
add_library(acl_rt SHARED ascend/Inputs/Acl.cpp)
target_include_directories(acl_rt PRIVATE "${PROJECT_SOURCE_DIR}/include")
get_target_property(libraries asc_runtime LINK_LIBRARIES)
target_link_libraries(acl_rt PRIVATE ${libraries})
target_link_options(acl_rt PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/ascend/Inputs/Acl.map"
  LINKER:-Bsymbolic)
set_target_properties(acl_rt PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${toolkit}/lib64")
