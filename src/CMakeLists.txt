find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Highway and xxHash are used through their headers alone, which keeps the start of the command quick.
add_library(orienteer_internals INTERFACE)
target_include_directories(orienteer_internals INTERFACE .)
target_include_directories(orienteer_internals SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(orienteer_internals INTERFACE XXH_INLINE_ALL HWY_IS_DEBUG_BUILD=0)
target_link_libraries(orienteer_internals INTERFACE Iconv::Iconv fmt::fmt)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS input/*.cpp output/*.cpp solvers/*.cpp explain/*.cpp)
add_library(orienteer STATIC ${library_sources})
include(${PROJECT_SOURCE_DIR}/cmake/page.cmake)
target_include_directories(orienteer SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(orienteer PUBLIC orienteer::engine
                      PRIVATE $<BUILD_INTERFACE:orienteer_internals> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                              fmt::fmt ZLIB::ZLIB PNG::PNG yaml-cpp csv)

# Highway includes each of these in itself.
set_source_files_properties(solvers/tiles/manhattan_kernel.cpp solvers/tiles/patterns/kernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(orienteer_command ${command_sources})
set_target_properties(orienteer_command PROPERTIES OUTPUT_NAME orienteer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(orienteer_command PRIVATE ORIENTEER_VERSION="${PROJECT_VERSION}")
target_link_libraries(orienteer_command PRIVATE orienteer orienteer_internals CLI11::CLI11)
