# Completes choque.lua with the declarations of choque.h, and writes it beside the library.

set(header ${CMAKE_CURRENT_SOURCE_DIR}/../c/include/choque/choque.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} choque_declarations)
string(REGEX REPLACE ".*// NOLINTBEGIN[^\n]*(.*)// NOLINTEND.*" "\\1" choque_declarations
  "${choque_declarations}")

set(module_directory lua/5.1)
set(choque_library_file_name ${CMAKE_SHARED_LIBRARY_PREFIX}choque${CMAKE_SHARED_LIBRARY_SUFFIX})
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/${module_directory}
  OUTPUT_VARIABLE choque_library_directory)
configure_file(choque.lua ${PROJECT_BINARY_DIR}/bindings/choque.lua @ONLY)

if(CHOQUE_INSTALL)
  install(FILES ${PROJECT_BINARY_DIR}/bindings/choque.lua
    DESTINATION ${CMAKE_INSTALL_DATADIR}/${module_directory})
endif()
