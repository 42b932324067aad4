# Precompiled headers, which halve the time to build everything but the core. A header fits only code
# with the same optimization level, so there is one for each: choque_pch_O1, choque_pch_O2, and
# choque_pch_tests, which adds GoogleTest. The target choque_pch builds them all.

# Declares the target `name`, which precompiles the standard headers and any further arguments.
function(choque_add_pch name)
  file(CONFIGURE OUTPUT pch.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/pch.cpp)
  add_dependencies(choque_pch ${name})
  choque_flags(${name})
  target_compile_options(${name} PRIVATE -fPIC)
  target_precompile_headers(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pch/standard.hpp ${ARGN})
endfunction()

# Makes `target` use the header of `pch_target`. A later call replaces an earlier one.
function(choque_reuse_pch target pch_target)
  if(NOT TARGET ${pch_target} OR target MATCHES "^choque_pch_")
    return()
  endif()
  target_compile_options(${target} PRIVATE -fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${pch_target})
  add_dependencies(${target} ${pch_target})
endfunction()

if(CHOQUE_PCH)
  add_custom_target(choque_pch)
  foreach(level 1 2)
    choque_add_pch(choque_pch_O${level})
    choque_limit_optimization(${level} choque_pch_O${level})
  endforeach()
  if(CHOQUE_TESTS)
    choque_add_pch(choque_pch_tests <gtest/gtest.h>)
    choque_test_flags(choque_pch_tests)
    target_link_libraries(choque_pch_tests PRIVATE GTest::gtest)
  endif()
endif()
