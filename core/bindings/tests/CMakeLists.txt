enable_language(C)

add_executable(write_reference_runs)
choque_sources(write_reference_runs reference_runs)
target_link_libraries(write_reference_runs PRIVATE choque::core)
target_include_directories(write_reference_runs PRIVATE .. ${PROJECT_SOURCE_DIR}/core/tests)
choque_limit_optimization(1 write_reference_runs)

set(reference_runs ${CMAKE_CURRENT_BINARY_DIR}/reference_runs.txt)
add_test(NAME bindings_reference_runs COMMAND write_reference_runs ${reference_runs})
set_tests_properties(bindings_reference_runs PROPERTIES FIXTURES_SETUP reference_runs)

# A test of one language, whose command is in the further arguments.
function(choque_binding_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(module_directory ${PROJECT_BINARY_DIR}/bindings)
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED reference_runs ENVIRONMENT
    "LUA_PATH=${module_directory}/?.lua;PYTHONPATH=${module_directory};CHOQUE_REFERENCE_RUNS=${reference_runs}")
endfunction()

set(test_arguments ${reference_runs} ${CMAKE_CURRENT_SOURCE_DIR}/data/properties.json)

add_executable(c_tests c_test.c)
target_link_libraries(c_tests PRIVATE choque::c)
target_compile_features(c_tests PRIVATE c_std_23)
target_compile_options(c_tests PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion
  $<$<BOOL:${CHOQUE_WERROR}>:-Werror>)
# The C++ driver links any sanitizer runtime that the library needs.
set_target_properties(c_tests PROPERTIES LINKER_LANGUAGE CXX)
choque_binding_test(bindings_c c_tests ${test_arguments})

# An interpreter cannot load a sanitized library, so that preset builds only the C interface.
if(NOT CHOQUE_PYTHON)
  return()
endif()

choque_binding_test(bindings_lua luajit ${CMAKE_CURRENT_SOURCE_DIR}/lua_test.lua ${test_arguments})
choque_binding_test(bindings_python ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/python_test.py)
choque_binding_test(bindings_python_stubs ${Python_EXECUTABLE} -m mypy.stubtest choque._native
  --allowlist ${CMAKE_CURRENT_SOURCE_DIR}/stubtest_allowlist.txt)
if(CHOQUE_INSTALL AND CHOQUE_APP)
  add_test(NAME bindings_installed
    COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.py)
  set_tests_properties(bindings_installed PROPERTIES TIMEOUT 600
    ENVIRONMENT CHOQUE_BUILD_DIRECTORY=${PROJECT_BINARY_DIR})
endif()
