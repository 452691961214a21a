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
    $<$<CXX_COMPILER_ID:Clang>:-Wthread-safety>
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

# Makes an object library of one folder, such as fossick_api_call of api/call, and appends it to
# `layers`. Its include path holds only that folder and those that it USES, so the compiler enforces
# the order.
function(fossick_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  string(REPLACE / _ target fossick_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|shared_exception_state)\\.cpp$")
  add_library(${target} OBJECT ${sources})
  fossick_configure(${target})

  set(include_root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${include_root}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${include_root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${include_root})
  target_link_libraries(${target} PUBLIC ${arg_USES})
  set(layers ${layers} ${target} PARENT_SCOPE)
endfunction()
