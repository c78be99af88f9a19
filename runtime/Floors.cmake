# The runtime is one library, built from floors. A floor is a folder, and may
# include only its own headers and those of the floors below it. Clang's
# layering check enforces that, from a module map that lists the headers.

set(asc_floor_map "${CMAKE_CURRENT_BINARY_DIR}/floors.modulemap")
file(GENERATE OUTPUT "${asc_floor_map}"
     CONTENT "$<JOIN:$<TARGET_PROPERTY:asc_runtime,ASC_MODULES>,\n>\n")

# asc_add_floor(FOLDER SOURCE... [ABOVE FOLDER...] [LINK_LIBS LIBRARY...])
function(asc_add_floor folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ABOVE;LINK_LIBS")
  set(target "asc_runtime_${folder}")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND "${folder}/")
  add_library(${target} OBJECT ${arg_UNPARSED_ARGUMENTS})

  set(uses "")
  foreach(lower IN LISTS arg_ABOVE)
    get_target_property(inherited "asc_runtime_${lower}" ASC_USES)
    list(APPEND uses ${inherited} "use ${lower}")
  endforeach()
  list(REMOVE_DUPLICATES uses)
  set_target_properties(${target} PROPERTIES ASC_USES "${uses}")
  # A new header is checked from the next run of CMake on. CONFIGURE_DEPENDS would
  # make every build of a project that includes ours look for one.
  file(GLOB_RECURSE headers "${folder}/*.h" "${folder}/*.inc")
  list(TRANSFORM headers REPLACE ".+" "textual header \"\\0\"")
  set_property(TARGET asc_runtime APPEND PROPERTY ASC_MODULES
               "module ${folder} {" ${uses} ${headers} "}")

  target_include_directories(${target} PRIVATE
    . "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/ascendc")
  target_compile_options(${target} PRIVATE
    -fmodules-decluse "-fmodule-name=${folder}"
    "-fmodule-map-file=${asc_floor_map}" -fno-semantic-interposition
    # These two give the same bits on every host.
    -ffp-contract=off -fsigned-char)
  target_link_libraries(${target} PRIVATE ${arg_LINK_LIBS})
  target_link_libraries(asc_runtime PRIVATE ${target})
endfunction()
