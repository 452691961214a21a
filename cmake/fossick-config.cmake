# Gives fossick::static, fossick::shared, and fossick::fossick: the one that BUILD_SHARED_LIBS chooses.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/fossick-targets.cmake)

if(NOT TARGET fossick::fossick)
  add_library(fossick::fossick INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS)
    target_link_libraries(fossick::fossick INTERFACE fossick::shared)
  else()
    foreach(library deflate crypto z)
      find_library(FOSSICK_NEEDS_${library} ${library})
      if(NOT FOSSICK_NEEDS_${library})
        set(fossick_FOUND FALSE)
        set(fossick_NOT_FOUND_MESSAGE "The static library needs lib${library}. On Debian and Ubuntu: "
                                      "apt-get install libdeflate-dev libssl-dev zlib1g-dev")
      endif()
    endforeach()
    target_link_libraries(fossick::fossick INTERFACE fossick::static)
  endif()
endif()
