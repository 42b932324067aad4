# Each file is a complete program and runs as a test.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  add_executable(example_${name} ${example})
  choque_flags(example_${name})
  choque_limit_optimization(1 example_${name})
  target_link_libraries(example_${name} PRIVATE choque::core)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

set_tests_properties(example_character PROPERTIES PASS_REGULAR_EXPRESSION "reached the target")
set_tests_properties(example_first PROPERTIES PASS_REGULAR_EXPRESSION "^48 15 grounded")
set_tests_properties(example_platformer PROPERTIES PASS_REGULAR_EXPRESSION "1 coin, at 148 18")
set_tests_properties(example_queries PROPERTIES PASS_REGULAR_EXPRESSION "tile 3, 0 at x = 48.*1 pair")
set_tests_properties(example_rollback PROPERTIES PASS_REGULAR_EXPRESSION "^synchronized")

add_test(NAME manual_snippets COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/check_snippets.cmake)
