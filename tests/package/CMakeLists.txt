# A user's project, built against the installed package.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
find_package(orienteer REQUIRED)
add_executable(fifteen ../../examples/fifteen.cpp)
target_link_libraries(fifteen PRIVATE orienteer::orienteer)
