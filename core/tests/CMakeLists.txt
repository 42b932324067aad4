# One program for each directory of tests.
file(GLOB directories LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
list(REMOVE_ITEM directories CMakeLists.txt consumer support)
foreach(directory IN LISTS directories)
  choque_tests(${directory}_tests DIRECTORIES ${directory} LINK choque::core hwy::hwy Threads::Threads)
  target_include_directories(${directory}_tests PRIVATE .)
endforeach()

target_compile_definitions(validation_tests PRIVATE
  CHOQUE_GENERATED_TEST="${CMAKE_CURRENT_SOURCE_DIR}/validation/generated_test.cpp")

# These check every move against a slow reference, which is worth optimising.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT MSVC)
  target_compile_options(properties_tests PRIVATE -O2)
  choque_reuse_pch(properties_tests choque_pch_O2)
elseif(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  foreach(target properties_tests queries_tests)
    target_compile_options(${target} PRIVATE -O1)
    set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endforeach()
endif()

# A game of its own, built against Choque in each way that the manual offers.
if(CHOQUE_INSTALL AND CHOQUE_APP)
  foreach(mode installed subdirectory fetched)
    add_test(NAME consumer_${mode} COMMAND ${CMAKE_COMMAND} -DINTEGRATION_MODE=${mode}
      -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
      -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.cmake)
    set_tests_properties(consumer_${mode} PROPERTIES TIMEOUT 600)
  endforeach()
endif()
