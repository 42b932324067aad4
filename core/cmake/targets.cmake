# How every target of the project is declared. All flags are private, so none propagate to a game.

# Gives `target` the .cpp files under each directory. A directory compiles as one unit, which keeps
# builds and clang-tidy fast; so file-local names must be unique within a directory.
function(choque_sources target)
  foreach(directory IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${directory}/*.cpp")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH group)
      cmake_path(RELATIVE_PATH group BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${group}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  choque_flags(${target})
endfunction()

# Strict warnings, and floating point that gives the same bits whatever the game's own flags.
function(choque_flags target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /wd5030 /EHsc /fp:strict /utf-8 /permissive-)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
      -Wold-style-cast -Wformat=2 -Wno-missing-field-initializers
      -fexceptions -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<BOOL:${CHOQUE_WERROR}>:-Werror>)
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    choque_reuse_pch(${target} choque_pch_O1) # Without optimization, any level's header fits.
  endif()
  get_target_property(type ${target} TYPE)
  if(CHOQUE_STATIC_RUNTIME AND NOT CHOQUE_FUZZ AND NOT type STREQUAL "STATIC_LIBRARY")
    # The system's libstdc++ can be older than the compiler's. Graphics drivers still load the
    # system's, so the static copy's symbols are not exported.
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  endif()
endfunction()

# Compiles the given targets, which are not the hot path, at -O`level` in place of Release's -O3,
# and with that level's precompiled header.
function(choque_limit_optimization level)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      continue()
    endif()
    if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
    endif()
    choque_reuse_pch(${target} choque_pch_O${level})
  endforeach()
endfunction()

# A static library choque_NAME, known as choque::NAME, with public headers under include/.
function(choque_library name)
  add_library(choque_${name} STATIC)
  add_library(choque::${name} ALIAS choque_${name})
  set_target_properties(choque_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(choque_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
  choque_sources(choque_${name} src)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(choque_${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# A GoogleTest program from the given directories, run by CTest as one test.
function(choque_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DIRECTORIES;LINK")
  add_executable(${target})
  choque_sources(${target} ${arg_DIRECTORIES})
  target_link_libraries(${target} PRIVATE ${arg_LINK} GTest::gtest_main)
  choque_test_flags(${target})
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
endfunction()

# Tests spend their time in the libraries, and compile several times faster without optimization.
function(choque_test_flags target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  choque_reuse_pch(${target} choque_pch_tests)
endfunction()
