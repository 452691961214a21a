find_package(benchmark)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "The benchmarks need Google Benchmark. On Debian and Ubuntu: apt-get install libbenchmark-dev")
endif()

add_executable(hot_loops hot_loops.cpp)
fossick_configure(hot_loops)
target_link_libraries(hot_loops PRIVATE fossick_internals benchmark::benchmark_main)

add_executable(call_cost call_cost.cpp)
fossick_configure(call_cost)
target_link_libraries(call_cost PRIVATE fossick_shared)

if(FOSSICK_EVIDENCE)
  add_executable(binding_cost binding_cost.cpp)
  fossick_configure(binding_cost)
  target_link_libraries(binding_cost PRIVATE fossick_internals)
endif()
