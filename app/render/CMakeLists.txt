choque_library(render)
target_link_libraries(choque_render PUBLIC choque::io PRIVATE choque_glad)
# For the camera and the palette, which are plain headers.
target_include_directories(choque_render PUBLIC ../overlay/include)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
choque_embed(choque_render shaders ${shaders})
