# Type conversion between the C++ libraries and other languages. No collision logic belongs here.

# For code that converts the result of a move.
function(choque_conversion_flags target)
  choque_limit_optimization(2 ${target})
  # A wide load of a result stalls on the narrow stores that just wrote it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -fno-store-merging)
  endif()
endfunction()

# Makes `target` a shared object that contains the C++ libraries and exports only `symbol_pattern`.
function(choque_binding_library target symbol_pattern)
  target_link_libraries(${target} PRIVATE choque::io)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  target_compile_definitions(${target} PRIVATE CHOQUE_VERSION="${PROJECT_VERSION}")
  if(LINUX)
    set(version_script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${version_script} CONTENT "{ global: ${symbol_pattern}; local: *; };\n")
    # With nodelete, finalizers can still run after LuaJIT has closed the library.
    target_link_options(${target} PRIVATE
      LINKER:--version-script=${version_script},--gc-sections,-z,nodelete)
  endif()
endfunction()

if(CHOQUE_C_API)
  add_subdirectory(c)
  add_subdirectory(lua)
endif()
if(CHOQUE_PYTHON)
  add_subdirectory(python)
endif()
if(CHOQUE_C_API AND CHOQUE_TESTS)
  add_subdirectory(tests)
endif()
if(CHOQUE_C_API AND CHOQUE_BENCH)
  add_subdirectory(benchmarks)
endif()
