# choque_game_bench times game workloads beside hand-written code. choque_bench adds the workloads
# of the peer libraries, which nothing else links.
option(CHOQUE_BENCH_PEERS "Build choque_bench, which needs the peer libraries" ON)

add_library(choque_bench_common STATIC)
choque_sources(choque_bench_common harness scenes game)
target_include_directories(choque_bench_common PUBLIC .)
target_link_libraries(choque_bench_common PUBLIC choque::core benchmark::benchmark)

add_executable(choque_game_bench)
choque_sources(choque_game_bench game_main)
target_link_libraries(choque_game_bench PRIVATE choque_bench_common)
set_target_properties(choque_game_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(choque_reach_bench)
choque_sources(choque_reach_bench reach)
target_link_libraries(choque_reach_bench PRIVATE choque::core benchmark::benchmark_main)
set_target_properties(choque_reach_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CHOQUE_BENCH_PEERS)
  find_package(box2d REQUIRED)
  find_package(Boost REQUIRED NO_MODULE)
  find_path(CGAL_INCLUDE_DIR CGAL/box_intersection_d.h REQUIRED)
  find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

  add_executable(choque_bench)
  choque_sources(choque_bench workloads peers)
  target_include_directories(choque_bench SYSTEM PRIVATE ${CGAL_INCLUDE_DIR})
  target_link_libraries(choque_bench PRIVATE
    choque_bench_common box2d::box2d Boost::headers ${CHIPMUNK_LIBRARY})
  set_target_properties(choque_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
