add_executable(overlay_game)
choque_sources(overlay_game overlay_game)
target_link_libraries(overlay_game PRIVATE choque::overlay choque::io choque_glad glfw)
