# One libFuzzer program, fuzz_NAME, for each NAME.cpp. The libraries are instrumented too, so give
# this a build directory of its own.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
foreach(library choque_core choque_io)
  target_compile_options(${library} PUBLIC ${sanitizers} -fsanitize=fuzzer-no-link)
  target_compile_definitions(${library} PUBLIC _GLIBCXX_ASSERTIONS)
  target_link_options(${library} PUBLIC ${sanitizers} -fsanitize=fuzzer-no-link)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  choque_flags(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE choque::io)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuzz_${name} PRIVATE CHOQUE_IO_DATA="${CMAKE_CURRENT_SOURCE_DIR}/../tests/data")
endforeach()
