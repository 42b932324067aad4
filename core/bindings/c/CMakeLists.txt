add_library(choque_c SHARED)
add_library(choque::c ALIAS choque_c)
choque_sources(choque_c src)
choque_binding_library(choque_c "choque_*")
choque_conversion_flags(choque_c)
target_include_directories(choque_c PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A game that links it needs no C++23.
set_target_properties(choque_c PROPERTIES OUTPUT_NAME choque EXPORT_NAME c
  INTERFACE_COMPILE_FEATURES "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bindings)

if(CHOQUE_INSTALL)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE relative_include_directory)
  configure_file(choque.pc.in choque.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/choque.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
