choque_library(overlay)
target_link_libraries(choque_overlay PUBLIC choque::core imgui::imgui)
