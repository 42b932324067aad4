choque_tests(editing_tests DIRECTORIES editing LINK choque_scenes)
choque_tests(simulation_tests DIRECTORIES simulation LINK choque_scenes)
choque_tests(scenes_tests DIRECTORIES scenes LINK choque_scenes)
choque_tests(overlay_tests DIRECTORIES overlay LINK choque::overlay)

# The rest need a display, and start an Xvfb of their own.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

find_package(X11 REQUIRED)
add_library(choque_harness STATIC)
choque_sources(choque_harness harness)
target_link_libraries(choque_harness PUBLIC choque_scenes GTest::gtest PRIVATE X11::X11)
target_compile_definitions(choque_harness PRIVATE CHOQUE_PROGRAM="$<TARGET_FILE:choque>")
choque_test_flags(choque_harness)

choque_tests(external_tests DIRECTORIES external LINK choque_harness choque_external)
target_compile_definitions(external_tests PRIVATE
  CHOQUE_PROGRAM="$<TARGET_FILE:choque>" CHOQUE_DOCS="${PROJECT_SOURCE_DIR}/docs")
add_dependencies(external_tests choque)

choque_tests(render_tests DIRECTORIES render LINK choque_harness choque::render choque_glad glfw)
choque_tests(window_tests DIRECTORIES window LINK choque_harness PNG::PNG)
target_compile_definitions(window_tests PRIVATE EXAMPLE_GAME="$<TARGET_FILE:overlay_game>")
add_dependencies(window_tests choque overlay_game)

choque_tests(live_tests DIRECTORIES live LINK choque_harness)
target_compile_definitions(live_tests PRIVATE CHOQUE_DOCS="${PROJECT_SOURCE_DIR}/docs")
add_dependencies(live_tests choque)

# The longest test starts first, so that the others run beside it.
set_tests_properties(window_tests PROPERTIES COST 1000)
# Under the sanitizers, a hunt in the window needs half of its timeout when it shares a core.
set_tests_properties(live_tests PROPERTIES RUN_SERIAL $<CONFIG:Sanitize>)

# Mesa's drivers keep a little memory, and are unloaded before a suppression could name them.
set_tests_properties(render_tests window_tests live_tests
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
