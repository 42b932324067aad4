#include "ui/debug/resolver_panel.hpp"

#include "simulation/logged_resolver.hpp"
#include "ui/style/fields.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>

namespace choque::ui {

void ResolverPanel::draw_selector() {
    simulation::History& history = workspace_.history;
    const std::string& command = workspace_.command_resolver.get_command();
    std::vector<const Resolver*> entries;
    std::vector<std::string_view> names;
    std::vector<std::string_view> help_texts;
    const auto add_entry = [&](const Resolver& resolver, std::string_view help_text) {
        entries.push_back(&resolver);
        names.push_back(resolver.name());
        help_texts.push_back(help_text);
    };
    if (!history.get_source().is_interactive()) {
        add_entry(simulation::get_logged_resolver(), "The moves as the game made them.");
    }
    if (!command.empty()) {
        add_entry(workspace_.command_resolver, command);
    }
    const float button_width = entries.empty() ? -1 : from_em(6.4F);
    if (!entries.empty()) {
        auto index = std::size_t(std::ranges::find(entries, &history.get_selected_resolver()) -
                                 entries.begin());
        ImGui::SetNextItemWidth(-button_width - ImGui::GetStyle().ItemSpacing.x);
        ImGui::PushID("other resolvers");
        if (draw_segmented_control("resolver", names, index, help_texts)) {
            messages_.run_or_notify([&] { history.record_resolver(*entries[index]); });
        }
        ImGui::PopID();
        ImGui::SameLine();
    }
    if (draw_button(entries.empty() ? "Use your own resolver…" : "Command…", button_width)) {
        is_dialog_open_ = true;
        command_ = command;
        error_message_.clear();
    }
    show_tooltip("Your own resolver", {},
                 "Lets a program of yours, in any language, decide each move.");
}

void ResolverPanel::draw_status() {
    simulation::CommandResolver& resolver = workspace_.command_resolver;
    if (resolver.is_waiting()) {
        draw_wrapped_text("Waiting for the external resolver to reply…", theme::warning);
        register_widget("resolver waiting");
    }
    if (resolver.get_failure_message().empty()) {
        return;
    }
    const std::string message = resolver.get_failure_message();
    ImGui::PushID("resolver failure");
    if (draw_button("Restart the resolver")) {
        messages_.run_or_notify([&] { resolver.start_command(resolver.get_command()); });
    }
    show_tooltip("Run the recorded input again", {}, "Saving the script does the same.");
    ImGui::SameLine();
    if (draw_button("Copy")) {
        ImGui::SetClipboardText(message.c_str());
    }
    ImGui::PopID();
    draw_wrapped_text("Error: " + message, theme::warning);
    register_widget("resolver failure");
    ImGui::Separator();
}

void ResolverPanel::draw_dialog() {
    if (!is_dialog_open_ || !begin_dialog("##command", "Your own resolver", from_em(34))) {
        return;
    }
    draw_wrapped_text(
        "This program decides each move: it reads one line of JSON and prints one. It "
        "restarts when you save a file that the command names. The command is not "
        "saved with the scene.");
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool is_entered = draw_text_box("##resolver command", command_, "python3 mine.py",
                                          ImGuiInputTextFlags_EnterReturnsTrue);
    register_widget("resolver command");
    if (!error_message_.empty()) {
        draw_wrapped_text(error_message_, theme::warning);
    }
    ImGui::Spacing();
    is_dialog_open_ = !draw_button("Cancel", from_em(6)) && !overlay::compat::is_escape_pressed();
    align_right(from_em(6));
    if (draw_primary_button("Start", from_em(6)) || is_entered) {
        try {
            workspace_.use_resolver_command(command_);
            is_dialog_open_ = false;
        } catch (const Error& error) {
            error_message_ = error.what();
        }
    }
    if (!is_dialog_open_) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace choque::ui
