cmake_minimum_required(VERSION 3.22)
project(choque VERSION 0.1.0 DESCRIPTION "Exact 2D collision, with a visual debugger" LANGUAGES CXX)

# A game that embeds Choque gets choque::core alone unless it asks for more.
option(CHOQUE_APP "Build the choque program and choque::overlay" ${PROJECT_IS_TOP_LEVEL})
option(CHOQUE_IO "Build choque::io" ${CHOQUE_APP})
option(CHOQUE_OVERLAY "Build choque::overlay" ${CHOQUE_APP})
option(CHOQUE_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(CHOQUE_TESTS "Build the tests and examples" OFF)
option(CHOQUE_BENCH "Build the benchmarks, which need the peer libraries" OFF)
option(CHOQUE_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(CHOQUE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(core/cmake/targets.cmake)
include(third_party/packages.cmake)

if(CHOQUE_TESTS)
  enable_testing()
endif()

add_subdirectory(core)
if(CHOQUE_OVERLAY)
  add_subdirectory(app/overlay)
endif()
if(CHOQUE_APP)
  add_subdirectory(app)
endif()
