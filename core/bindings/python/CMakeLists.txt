# The package is assembled in bindings/choque of the build directory.

set(package_directory ${PROJECT_BINARY_DIR}/bindings/choque)

# The code that every call runs. Its objects are linked first, so their optimized copies of inline
# functions are the ones that the module keeps.
add_library(choque_python_conversion OBJECT)
choque_sources(choque_python_conversion src/conversion)
choque_conversion_flags(choque_python_conversion)
target_include_directories(choque_python_conversion PUBLIC src ..)
target_link_libraries(choque_python_conversion PUBLIC choque::io pybind11::headers Python::Module)

# pybind11's class templates take several times as long to compile at -O1.
Python_add_library(choque_python MODULE WITH_SOABI)
choque_sources(choque_python src/classes)
choque_binding_library(choque_python "PyInit_*")
target_compile_options(choque_python PRIVATE
  $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-Og>)
target_link_libraries(choque_python PRIVATE choque_python_conversion)
set_target_properties(choque_python PROPERTIES OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package_directory})
set_target_properties(choque_python choque_python_conversion PROPERTIES
  CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

file(GLOB package_files CONFIGURE_DEPENDS choque/*.py choque/*.pyi choque/py.typed)
file(MAKE_DIRECTORY ${package_directory})
foreach(file IN LISTS package_files)
  configure_file(${file} ${package_directory}/ COPYONLY)
endforeach()

if(CHOQUE_INSTALL)
  # Debian's Python searches another directory under each of these prefixes.
  set(versioned_directory lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR})
  install(CODE "
    set(choque_python_directory ${versioned_directory}/site-packages)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
      set(choque_python_directory lib/python3/dist-packages)
    elseif(CMAKE_INSTALL_PREFIX STREQUAL /usr/local)
      set(choque_python_directory ${versioned_directory}/dist-packages)
    endif()")
  install(TARGETS choque_python DESTINATION "\${choque_python_directory}/choque")
  install(FILES ${package_files} DESTINATION "\${choque_python_directory}/choque")
endif()
