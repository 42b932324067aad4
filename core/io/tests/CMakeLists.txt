# One program for each directory of tests.
file(GLOB directories LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
list(REMOVE_ITEM directories CMakeLists.txt data support)
foreach(directory IN LISTS directories)
  choque_tests(${directory}_io_tests DIRECTORIES ${directory}
    LINK choque::io nlohmann_json::nlohmann_json ZLIB::ZLIB zstd::libzstd_shared)
  target_include_directories(${directory}_io_tests PRIVATE . ../../tests)
  target_compile_definitions(${directory}_io_tests PRIVATE CHOQUE_IO_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
endforeach()

find_program(CHOQUE_TILED tiled)
target_compile_definitions(levels_io_tests PRIVATE CHOQUE_TILED="${CHOQUE_TILED}")
