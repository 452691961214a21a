# Finds each library as fossick::dep::NAME, or stops with the name of the package that has it.

option(FOSSICK_STATIC_DEPENDENCIES
       "Link static libraries where there are some: loading shared ones takes longer than a small call"
       ${PROJECT_IS_TOP_LEVEL})

find_package(Threads REQUIRED)

function(fossick_find_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;LIBRARY;DEBIAN" "")
  add_library(fossick::dep::${name} INTERFACE IMPORTED)
  find_path(FOSSICK_${name}_INCLUDE_DIR ${arg_HEADER})
  set(library "")
  if(arg_LIBRARY)
    set(names ${arg_LIBRARY})
    if(FOSSICK_STATIC_DEPENDENCIES)
      list(PREPEND names lib${arg_LIBRARY}.a)
    endif()
    find_library(FOSSICK_${name}_LIBRARY NAMES ${names})
    set(library ${FOSSICK_${name}_LIBRARY})
  endif()
  if(NOT FOSSICK_${name}_INCLUDE_DIR OR (arg_LIBRARY AND NOT library))
    message(FATAL_ERROR "Fossick needs ${name} (<${arg_HEADER}>). "
                        "On Debian and Ubuntu: apt-get install ${arg_DEBIAN}")
  endif()
  target_include_directories(fossick::dep::${name} INTERFACE ${FOSSICK_${name}_INCLUDE_DIR})
  target_link_libraries(fossick::dep::${name} INTERFACE ${library})
endfunction()

fossick_find_dependency(zlib HEADER zlib.h LIBRARY z DEBIAN zlib1g-dev)
fossick_find_dependency(libdeflate HEADER libdeflate.h LIBRARY deflate DEBIAN libdeflate-dev)
fossick_find_dependency(OpenSSL HEADER openssl/sha.h LIBRARY crypto DEBIAN libssl-dev)
fossick_find_dependency(xxHash HEADER xxhash.h DEBIAN libxxhash-dev)
fossick_find_dependency(robin-map HEADER tsl/robin_map.h DEBIAN robin-map-dev)
fossick_find_dependency(nlohmann-json HEADER nlohmann/json.hpp DEBIAN nlohmann-json3-dev)
fossick_find_dependency(CLI11 HEADER CLI/CLI.hpp DEBIAN libcli11-dev)
