add_executable(asc-objdump asc-objdump.cpp Kernels.cpp Memory.cpp)
target_link_libraries(asc-objdump PRIVATE
  asc_compiler_options asc_container LLVM)
