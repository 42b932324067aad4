# choque_embed(TARGET NAME FILE...) builds files into TARGET. Its sources include
# "embedded/NAME.hpp", where shape.vert is the std::string_view choque::embedded::shape_vert.
# A zero byte follows each view. At build time this same file runs as the script that writes them.

function(choque_embedded_symbol file result)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" name)
  string(TOLOWER "${name}" name)
  set(${result} ${name} PARENT_SCOPE)
endfunction()

function(choque_embed target name)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
  set(declarations "")
  foreach(file IN LISTS ARGN)
    choque_embedded_symbol("${file}" symbol)
    string(APPEND declarations "extern const std::string_view ${symbol};\n")
  endforeach()
  file(CONFIGURE OUTPUT "${directory}/embedded/${name}.hpp" CONTENT
    "#pragma once\n#include <string_view>\nnamespace choque::embedded {\n${declarations}}\n")

  set(source "${directory}/embedded/${name}.cpp")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND ${CMAKE_COMMAND} "-DNAME=${name}" "-DSOURCE=${source}" "-DFILES=${ARGN}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  target_include_directories(${target} SYSTEM PRIVATE "${directory}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(text "#include \"${NAME}.hpp\"\nnamespace choque::embedded {\n")
  foreach(file IN LISTS FILES)
    choque_embedded_symbol("${file}" symbol)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND text
      "static const unsigned char ${symbol}_bytes[] = {${bytes}0};\n"
      "const std::string_view ${symbol}(reinterpret_cast<const char*>(${symbol}_bytes),\n"
      "                                 sizeof ${symbol}_bytes - 1);\n")
  endforeach()
  file(WRITE "${SOURCE}" "${text}}\n")
endif()
