# Rejects an old compiler with one message instead of a page of template errors.

# conda-forge's newest cross compilers are GCC 15, which suffices for choque::core.
set(choque_min_gcc_version 16)
if(CMAKE_CROSSCOMPILING)
  set(choque_min_gcc_version 15)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND
   CMAKE_CXX_COMPILER_VERSION VERSION_LESS choque_min_gcc_version)
  message(FATAL_ERROR "Choque needs GCC ${choque_min_gcc_version} or later; "
    "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
