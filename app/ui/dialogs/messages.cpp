#include "ui/dialogs/messages.hpp"

#include "ui/style/widgets.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>

namespace choque::ui {
namespace {

constexpr double message_seconds = 3;
constexpr double characters_per_second = 25;

std::string capitalize_message(std::string message) {
    if (!message.empty()) {
        message[0] = char(std::toupper(static_cast<unsigned char>(message[0])));
    }
    return message;
}

} // namespace

bool is_enter_key(int key) { return key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER; }

void Messages::show_status(std::string message) { status_ = {std::move(message), message_seconds}; }

void Messages::show_notification(std::string message) {
    const double seconds = message_seconds + double(message.size()) / characters_per_second;
    notification_ = {std::move(message), seconds};
}

void Messages::report_error(std::string message) { error_message_ = std::move(message); }

void Messages::run_or_notify(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        show_notification(capitalize_message(error.what()));
    }
}

bool Messages::run_or_report_error(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        report_error(error.what());
        return false;
    }
}

void Messages::TimedMessage::update_timer() {
    // Cap the delta at 0.6 s so that one slow update, such as loading a large file, cannot expire
    // the message.
    remaining_seconds -= std::min(ImGui::GetIO().DeltaTime, 0.6F);
    if (remaining_seconds <= 0) {
        text.clear();
    }
}

void Messages::draw_messages(const Box& viewport, int key) {
    status_.update_timer();
    notification_.update_timer();
    if (!notification_.text.empty()) {
        draw_notification(viewport);
    }
    if (has_error()) {
        draw_error(key);
    }
}

void Messages::draw_notification(const Box& viewport) const {
    ImGui::SetNextWindowPos(to_imgui({viewport.x + viewport.w / 2, viewport.y + from_em(0.7F)}),
                            ImGuiCond_Always, {0.5, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::popup_background);
    ImGui::PushStyleColor(ImGuiCol_Border, theme::warning);
    ImGui::Begin("##notice", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::clamp(float(viewport.w) - from_em(3), from_em(6), from_em(36)));
    draw_text(notification_.text);
    register_widget("notification");
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor(2);
}

void Messages::draw_error(int key) {
    if (!begin_dialog("##error", "That did not work", from_em(32))) {
        return;
    }
    draw_wrapped_text(error_message_);
    ImGui::Spacing();
    if (ImGui::Button("Copy")) {
        ImGui::SetClipboardText(error_message_.c_str());
    }
    align_right(from_em(6));
    if (draw_primary_button("OK", from_em(6)) || is_enter_key(key) || key == GLFW_KEY_ESCAPE) {
        error_message_.clear();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace choque::ui
