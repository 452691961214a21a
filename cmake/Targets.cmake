# How every target of the project is compiled.

function(fossick_configure target)
  target_compile_features(${target} PRIVATE cxx_std_23 INTERFACE cxx_std_20)  # Public headers ask for less.
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ${FOSSICK_UNITY_BUILD}
    UNITY_BUILD_BATCH_SIZE 16)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wnon-virtual-dtor -Wold-style-cast
    -Wno-missing-field-initializers  # Designated initialisers leave the rest at their defaults.
    $<$<BOOL:${FOSSICK_WARNINGS_AS_ERRORS}>:-Werror>)
  if(FOSSICK_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${FOSSICK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=${FOSSICK_SANITIZE})
  endif()
  if(FOSSICK_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Links the C++ runtime into a binary that is installed. It then starts sooner, and loads on a system
# whose own runtime is older than the compiler's.
function(fossick_bundle_runtime target)
  if(NOT FOSSICK_SANITIZE)
    # A library shares its host's unwinder: an exception that crosses between two copies aborts.
    target_link_options(${target} PRIVATE -static-libstdc++
      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-static-libgcc>)
  endif()
endfunction()

# Makes the object library fossick_NAME from the folder src/NAME. Its include path holds only that folder
# and those that it USES, so the compiler enforces the layers.
function(fossick_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|shared_exception_state)\\.cpp$")
  add_library(fossick_${name} OBJECT ${sources})
  fossick_configure(fossick_${name})

  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${include_root}/${name} SYMBOLIC)
  target_include_directories(fossick_${name} PUBLIC ${include_root})
  target_link_libraries(fossick_${name} PUBLIC ${arg_USES})
endfunction()
