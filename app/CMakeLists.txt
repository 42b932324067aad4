# The choque program. Each layer is a static library and depends only on those above it.

include(cmake/embed.cmake)

# A static library choque_NAME from the directory NAME. Headers are included from app/.
function(choque_layer name)
  add_library(choque_${name} STATIC)
  choque_sources(choque_${name} ${name})
  target_include_directories(choque_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(choque_${name} PUBLIC ${ARGN})
endfunction()

choque_layer(document choque::io Threads::Threads)
target_include_directories(choque_document PUBLIC overlay/include) # camera.hpp needs no ImGui.
choque_layer(external choque::io Threads::Threads)
target_link_libraries(choque_external PRIVATE PkgConfig::glib nlohmann_json::nlohmann_json)
choque_layer(simulation choque_document choque_external)
choque_layer(tools choque_simulation)
choque_layer(scenes choque_tools choque::overlay) # The course formats values as the overlays do.
add_subdirectory(render)

choque_layer(platform choque::io choque::overlay choque_glad glfw)
target_compile_definitions(choque_platform PUBLIC GLFW_INCLUDE_NONE)

choque_layer(ui choque_scenes choque::render choque_platform PNG::PNG)
target_link_libraries(choque_ui PRIVATE nlohmann_json::nlohmann_json)
foreach(weight Regular Medium)
  find_file(CHOQUE_FONT_${weight} Roboto-${weight}.ttf REQUIRED
    PATH_SUFFIXES fonts share/fonts/truetype/roboto/unhinted/RobotoTTF share/fonts/TTF)
endforeach()
# Debian packages the first, and conda-forge the second.
find_file(CHOQUE_FONT_Code NAMES DejaVuSansMono.ttf Inconsolata-Regular.ttf REQUIRED
  PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/TTF)
configure_file(${CHOQUE_FONT_Code} code.ttf COPYONLY)
choque_embed(choque_ui fonts
  ${CHOQUE_FONT_Regular} ${CHOQUE_FONT_Medium} ${CMAKE_CURRENT_BINARY_DIR}/code.ttf)
target_compile_definitions(choque_ui PRIVATE CHOQUE_VERSION="${PROJECT_VERSION}")

add_subdirectory(cli)

if(CHOQUE_TESTS)
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(CHOQUE_BENCH)
  add_subdirectory(benchmarks)
endif()
