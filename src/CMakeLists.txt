find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Iconv REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Every library is used through its headers alone, so the command starts quickly and the installed archive needs
# nothing else to link.
add_library(orienteer_internals INTERFACE)
target_include_directories(orienteer_internals INTERFACE .)
target_include_directories(orienteer_internals SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(orienteer_internals INTERFACE XXH_INLINE_ALL HWY_IS_DEBUG_BUILD=0)
target_link_libraries(orienteer_internals INTERFACE fmt::fmt-header-only Iconv::Iconv)

add_library(
  orienteer STATIC
  input/text_file.cpp
  solvers/strategy.cpp
  solvers/tiles/board.cpp
  solvers/tiles/climber.cpp
  solvers/tiles/ladder.cpp
  solvers/tiles/manhattan_kernel.cpp
  solvers/tiles/named/allocated.cpp
  solvers/tiles/named/inline.cpp
  solvers/tiles/named/packed.cpp
  solvers/tiles/named/patterns.cpp
  solvers/tiles/packed_problem.cpp
  solvers/tiles/patterns/builder.cpp
  solvers/tiles/patterns/cache.cpp
  solvers/tiles/patterns/index.cpp
  solvers/tiles/patterns/kernel.cpp
  solvers/tiles/patterns/layout.cpp
  solvers/tiles/patterns/move_filter.cpp
  solvers/tiles/patterns/problem.cpp
  solvers/tiles/patterns/store.cpp
  solvers/tiles/plain_heuristic.cpp
  solvers/tiles/reading/cells.cpp
  solvers/tiles/reading/document.cpp
  solvers/tiles/reading/reading.cpp
  solvers/tiles/reading/tokens.cpp
  solvers/tiles/solver.cpp)
target_link_libraries(orienteer PUBLIC orienteer::engine PRIVATE $<BUILD_INTERFACE:orienteer_internals>)

# Highway includes each of these in itself.
set_source_files_properties(solvers/tiles/manhattan_kernel.cpp solvers/tiles/patterns/kernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(
  orienteer_command
  cli/command.cpp
  cli/console.cpp
  cli/json_line.cpp
  cli/main.cpp
  cli/search_options.cpp
  cli/tables.cpp
  cli/tiles.cpp
  cli/tiles_input.cpp
  cli/tiles_output.cpp
  cli/values.cpp
  cli/wording.cpp)
set_target_properties(orienteer_command PROPERTIES OUTPUT_NAME orienteer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(orienteer_command PRIVATE ORIENTEER_VERSION="${PROJECT_VERSION}")
target_link_libraries(orienteer_command PRIVATE orienteer orienteer_internals CLI11::CLI11 nlohmann_json::nlohmann_json)
