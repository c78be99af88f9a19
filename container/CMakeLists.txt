find_package(Boost REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)

# Without LLVM, since the runtime has it too.
add_library(asc_container STATIC Container.cpp)
target_include_directories(asc_container PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(asc_container PRIVATE
  Boost::headers nlohmann_json::nlohmann_json)
