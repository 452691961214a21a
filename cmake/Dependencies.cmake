# Finds each library, or stops with the name of the package that has it.
#
#   fossick::dep::NAME   its headers
#   FOSSICK_LIBRARIES    what Fossick's libraries link
#   FOSSICK_LINK_NAMES   their names and
#   FOSSICK_PACKAGES     their packages, for users of the installed library
#   FOSSICK_ARCHIVES     the same for the command, static where possible, since loading shared
#                        libraries takes longer than a small call

set(fossick_least_GNU 16)
set(fossick_least_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${fossick_least_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "Fossick needs GCC 16 or clang 22, and ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler.")
endif()

find_package(Threads REQUIRED)

macro(fossick_find_dependency name header library package)
  find_path(FOSSICK_${name}_INCLUDE_DIR ${header})
  if(NOT "${library}" STREQUAL "")
    find_library(FOSSICK_${name}_LIBRARY ${library})
    find_library(FOSSICK_${name}_ARCHIVE NAMES lib${library}.a ${library})
    list(APPEND FOSSICK_LIBRARIES ${FOSSICK_${name}_LIBRARY})
    list(APPEND FOSSICK_ARCHIVES ${FOSSICK_${name}_ARCHIVE})
    list(APPEND FOSSICK_LINK_NAMES ${library})
    list(APPEND FOSSICK_PACKAGES ${package})
  endif()
  if(NOT FOSSICK_${name}_INCLUDE_DIR OR FOSSICK_${name}_LIBRARY MATCHES "NOTFOUND$")
    list(APPEND fossick_missing_names ${name})
    list(APPEND fossick_missing_packages ${package})
  endif()
  add_library(fossick::dep::${name} INTERFACE IMPORTED)
  target_include_directories(fossick::dep::${name} INTERFACE ${FOSSICK_${name}_INCLUDE_DIR})
endmacro()

if(FOSSICK_EVIDENCE)  # Before zlib, which minizip's archive needs.
  fossick_find_dependency(RapidJSON rapidjson/reader.h "" rapidjson-dev)
  fossick_find_dependency(tomlplusplus toml++/toml.h "" libtomlplusplus-dev)
  fossick_find_dependency(libfyaml libfyaml.h fyaml libfyaml-dev)
  fossick_find_dependency(Gumbo gumbo.h gumbo libgumbo-dev)
  fossick_find_dependency(Expat expat.h expat libexpat1-dev)
  fossick_find_dependency(minizip minizip/unzip.h minizip libminizip-dev)
  fossick_find_dependency(cmark cmark.h cmark libcmark-dev)
endif()
if(FOSSICK_JOURNAL OR FOSSICK_BUILD_PROGRAM)
  fossick_find_dependency(utf8proc utf8proc.h utf8proc libutf8proc-dev)
endif()
fossick_find_dependency(RE2 re2/re2.h re2 libre2-dev)
fossick_find_dependency(zlib zlib.h z zlib1g-dev)
fossick_find_dependency(libdeflate libdeflate.h deflate libdeflate-dev)
fossick_find_dependency(OpenSSL openssl/sha.h crypto libssl-dev)
fossick_find_dependency(xxHash xxhash.h "" libxxhash-dev)
fossick_find_dependency(robin-map tsl/robin_map.h "" robin-map-dev)
# Debian has simdjson only as a shared library, which takes a millisecond to load and cannot be part of
# a static executable. So the scripts fetch its source, which is then compiled in.
if(FOSSICK_SIMDJSON_SOURCE)
  set(FOSSICK_simdjson_INCLUDE_DIR ${FOSSICK_SIMDJSON_SOURCE})
  fossick_find_dependency(simdjson simdjson.h "" libsimdjson-dev)
elseif(FOSSICK_STATIC_PROGRAM)
  message(FATAL_ERROR "A static executable needs simdjson's source. Run scripts/get-simdjson.")
else()
  fossick_find_dependency(simdjson simdjson.h simdjson libsimdjson-dev)
endif()

if(fossick_missing_names)
  list(JOIN fossick_missing_names ", " names)
  list(JOIN fossick_missing_packages " " packages)
  message(FATAL_ERROR "Fossick needs ${names}. On Debian and Ubuntu:\n  apt-get install ${packages}")
endif()
