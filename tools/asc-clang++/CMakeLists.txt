add_executable(asc-clang++ Driver.cpp VendorArguments.cpp)
target_compile_definitions(asc-clang++ PRIVATE
  ASC_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++"
  ASC_CLANG_VERSION="${LLVM_PACKAGE_VERSION}")

foreach(config asc-compile.cfg asc-link.cfg)
  configure_file(${config} "${PROJECT_BINARY_DIR}/lib/${config}" COPYONLY)
  install(FILES ${config} DESTINATION lib)
endforeach()
