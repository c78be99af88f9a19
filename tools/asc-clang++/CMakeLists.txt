add_executable(asc-clang++ Driver.cpp)
target_compile_definitions(asc-clang++ PRIVATE
  ASC_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++"
  ASC_CLANG_VERSION="${LLVM_PACKAGE_VERSION}")
configure_file(asc-clang++.cfg "${PROJECT_BINARY_DIR}/lib/asc-clang++.cfg"
               COPYONLY)
