# find_package(choque) gives choque::core. It gives choque::io and choque::overlay too when their
# own dependencies are installed; name them as COMPONENTS to require them. choque::c, the C
# interface, is there if it was built.

include(CMakeFindDependencyMacro)

# The shared library contains the others, so a C game needs none of their development packages.
include(${CMAKE_CURRENT_LIST_DIR}/c-targets.cmake OPTIONAL)
if(choque_FIND_COMPONENTS STREQUAL "c" AND TARGET choque::c)
  set(choque_c_FOUND TRUE)
  return()
endif()

find_dependency(hwy)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/core-targets.cmake)

foreach(choque_package nlohmann_json OpenSSL pugixml PNG ZLIB zstd)
  find_package(${choque_package} QUIET)
endforeach()
if(nlohmann_json_FOUND AND OpenSSL_FOUND AND pugixml_FOUND AND PNG_FOUND AND ZLIB_FOUND AND zstd_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/io-targets.cmake OPTIONAL)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/imgui.cmake)
if(TARGET imgui::imgui)
  include(${CMAKE_CURRENT_LIST_DIR}/overlay-targets.cmake OPTIONAL)
endif()

foreach(choque_component IN LISTS choque_FIND_COMPONENTS)
  if(TARGET choque::${choque_component})
    set(choque_${choque_component}_FOUND TRUE)
  elseif(choque_FIND_REQUIRED_${choque_component})
    set(choque_FOUND FALSE)
    set(choque_NOT_FOUND_MESSAGE "choque::${choque_component} is not available. io needs \
nlohmann_json, OpenSSL, pugixml, libpng, zlib and zstd; overlay needs Dear ImGui; \
c is installed after ./run bindings.")
  endif()
endforeach()
