#include "ui/debug/move_export.hpp"

#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>
#include <choque/io/test_case_scene.hpp>

#include <algorithm>

namespace choque::ui {
namespace {

constexpr const char* request_extension = ".request.jsonl";

// A move from an external engine cannot be replayed, so its test case cannot be minimized.
MoveTestCase make_trace_test_case(const World& world, const Trace& trace,
                                  const Resolver* source_resolver) {
    const bool has_dropped_through =
        std::ranges::contains(trace.steps, Reason::drop_through, &Step::reason);
    const MoveTestCase test_case =
        extract_test_case(world, trace.body, trace.from, trace.by, has_dropped_through);
    return source_resolver != nullptr ? minimize_test_case(test_case, *source_resolver) : test_case;
}

} // namespace

void save_test_case_scene(UiServices& services, const MoveTestCase& test_case,
                          const Resolver& resolver) {
    const std::string request_line =
        is_external_resolver(resolver) ? external::format_request(test_case) + '\n' : "";
    services.show_file_dialog(
        {.title = "Save the move as a scene",
         .is_save = true,
         .extensions = {".json"},
         .default_name = "move.json",
         .on_selected =
             [&services, request_line, scene = io::make_test_case_scene(test_case, resolver)](
                 const std::filesystem::path& path) {
                 io::save_scene(path, scene);
                 std::string message = "Saved " + io::path_to_utf8(path);
                 if (!request_line.empty()) {
                     const auto request_path = auto(path).replace_extension(request_extension);
                     io::write_file(request_path, request_line);
                     message += " and " + io::path_to_utf8(request_path.filename());
                 }
                 services.show_notification(message);
             },
         .companion_extension = request_line.empty() ? "" : request_extension});
}

void copy_test_case_code(UiServices& services, const MoveTestCase& test_case,
                         const Resolver& resolver) {
    ImGui::SetClipboardText(as_cpp_test(test_case, resolver).c_str());
    services.show_notification("The test is on the clipboard.");
}

void copy_test_case_request(UiServices& services, const MoveTestCase& test_case) {
    ImGui::SetClipboardText(external::format_request(test_case).c_str());
    services.show_notification("The request line is on the clipboard.");
}

bool is_external_resolver(const Resolver& resolver) {
    return dynamic_cast<const simulation::CommandResolver*>(&resolver) != nullptr;
}

void draw_move_export_items(UiServices& services, Messages& messages,
                            const model::Workspace& workspace, const Trace& trace) {
    const World& world = workspace.history.get_world();
    // For a move from an external engine, export the exact resolver's result.
    const Resolver* source_resolver = trace.resolver == workspace.command_resolver.name()
                                          ? &workspace.command_resolver
                                          : resolvers::find_by_name(trace.resolver);
    const Resolver& resolver = source_resolver != nullptr ? *source_resolver : resolvers::exact();
    const auto draw_item = [&](const char* label, const auto& export_test_case) {
        if (ImGui::MenuItem(label)) {
            messages.run_or_report_error([&] {
                workspace.command_resolver.set_wait_budget(export_wait_budget);
                export_test_case(services, make_trace_test_case(world, trace, source_resolver),
                                 resolver);
            });
        }
        register_widget(label);
    };
    draw_item("Save as a scene…", save_test_case_scene);
    if (is_external_resolver(resolver)) {
        draw_item("Copy the request",
                  [&](UiServices&, const MoveTestCase& test_case, const Resolver&) {
                      copy_test_case_request(services, test_case);
                  });
    } else {
        draw_item("Copy as a C++ test", copy_test_case_code);
    }
}

} // namespace choque::ui
