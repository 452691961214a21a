# Builds the C and C++ examples as a project of their own: against an installed Fossick, or with
# -DFOSSICK_GIT_URL=... against one that CMake fetches.
cmake_minimum_required(VERSION 3.22)
project(fossick_examples C CXX)

if(FOSSICK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(fossick GIT_REPOSITORY ${FOSSICK_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fossick)
elseif(NOT TARGET fossick::fossick)
  find_package(fossick REQUIRED)
endif()

add_executable(example_cpp cpp/example.cpp)
target_link_libraries(example_cpp PRIVATE fossick::fossick)

add_executable(example_c c/example.c)
target_link_libraries(example_c PRIVATE fossick::shared)
