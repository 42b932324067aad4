choque_library(core)
target_link_libraries(choque_core PRIVATE hwy::hwy Threads::Threads)

if(CHOQUE_PCH)
  target_sources(choque_core PRIVATE cmake/pch/format.cpp) # Every user of the header links the core.
  # In a Release build, GCC would cast rays 15% more slowly with the header.
  if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    target_precompile_headers(choque_core PRIVATE cmake/pch/standard.hpp)
  endif()
endif()

# Unoptimized, the sanitized core makes the tests several times slower.
target_compile_options(choque_core PRIVATE $<$<CONFIG:Sanitize>:-O1>)

if(NOT MSVC)
  # Packing the halves of a point into one register stalls on the stores that just wrote them.
  target_compile_options(choque_core PRIVATE -fno-tree-slp-vectorize)
endif()

# The hot paths inline all that they can see. With a game's link-time optimisation that is the whole
# library, and GCC does not finish.
set_target_properties(choque_core PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(choque_core PRIVATE -fno-lto)
  # Otherwise each Compress of Highway 1.0 on AVX2 first copies a table of 1 KB to the stack.
  target_compile_options(choque_core PRIVATE -fmerge-all-constants)
endif()

if(CHOQUE_IO)
  add_subdirectory(io)
endif()

add_subdirectory(bindings)

if(CHOQUE_TESTS)
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(CHOQUE_BENCH)
  add_subdirectory(benchmarks)
endif()
