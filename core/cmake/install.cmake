# What `cmake --install` and CPack put on a machine.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/choque)

foreach(name core io c overlay)
  if(TARGET choque_${name})
    get_target_property(directory choque_${name} SOURCE_DIR)
    install(DIRECTORY ${directory}/include/ TYPE INCLUDE)
    install(TARGETS choque_${name} EXPORT ${name})
    install(EXPORT ${name} NAMESPACE choque:: FILE ${name}-targets.cmake DESTINATION ${package_dir})
  endif()
endforeach()

write_basic_package_version_file(choque-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${CMAKE_CURRENT_LIST_DIR}/choque-config.cmake
  ${PROJECT_BINARY_DIR}/choque-config-version.cmake
  ${PROJECT_SOURCE_DIR}/third_party/imgui.cmake
  DESTINATION ${package_dir})

if(TARGET choque)
  set_target_properties(choque PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS choque)
  install(FILES app/desktop/choque.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES app/desktop/choque.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_CONTACT "Choque maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
    "A C++23 library that moves boxes and circles among tile maps with no margin,\nand a sandbox that shows each collision decision.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # GLFW loads OpenGL at run time, where dpkg-shlibdeps cannot see it. choque::core links Highway.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libhwy-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libimgui-dev, libstb-dev, libpugixml-dev, libpng-dev, libssl-dev, libzstd-dev, zlib1g-dev, nlohmann-json3-dev, pkg-config")
  include(CPack)
endif()
