add_subdirectory(asc-clang++)

foreach(tool asc-opt asc-translate)
  add_executable(${tool} ${tool}/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE asc_dialect asc_lowering)
  target_link_options(${tool} PRIVATE LINKER:--gc-sections)
endforeach()
target_link_libraries(asc-opt PRIVATE MLIROptLib)
target_link_libraries(asc-translate PRIVATE MLIRTranslateLib)
