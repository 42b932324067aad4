choque_library(io)
target_link_libraries(choque_io
  PUBLIC choque::core
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto pugixml::pugixml PNG::PNG ZLIB::ZLIB zstd::libzstd_shared)

if(CHOQUE_TESTS)
  add_subdirectory(tests)

  foreach(name level entities)
    add_executable(example_${name} examples/${name}.cpp)
    choque_flags(example_${name})
    choque_limit_optimization(1 example_${name})
    target_link_libraries(example_${name} PRIVATE choque::io)
  endforeach()
  add_test(NAME example_level COMMAND example_level ${CMAKE_CURRENT_SOURCE_DIR}/tests/data/grid/room.txt)
  set_tests_properties(example_level PROPERTIES PASS_REGULAR_EXPRESSION "is solid.*landed")
  add_test(NAME example_entities
    COMMAND example_entities ${CMAKE_CURRENT_SOURCE_DIR}/tests/data/entities/castle.world)
  set_tests_properties(example_entities PROPERTIES PASS_REGULAR_EXPRESSION
    "enemy with 3 health guards gate.*in hall, friction 1.*in cellar, friction 0.1.*collected 5")
endif()

if(CHOQUE_BENCH)
  add_executable(choque_io_bench)
  choque_sources(choque_io_bench benchmarks)
  target_link_libraries(choque_io_bench PRIVATE choque::io benchmark::benchmark ZLIB::ZLIB)
  target_include_directories(choque_io_bench PRIVATE tests)
  set_target_properties(choque_io_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(CHOQUE_FUZZ)
  add_subdirectory(fuzz)
endif()
