cmake_minimum_required(VERSION 3.22)
project(fossick VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Bounded, screened and cited answers from git history, without git")

option(FOSSICK_BUILD_TESTS "Build the unit tests" OFF)
option(FOSSICK_BUILD_BENCHMARKS "Build the microbenchmarks" OFF)
option(FOSSICK_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(FOSSICK_UNITY_BUILD "Compile each folder as one unit, which takes a third of the time" ON)
option(FOSSICK_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(FOSSICK_SANITIZE "" CACHE STRING "A list for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
