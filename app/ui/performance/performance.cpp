#include "ui/performance/performance.hpp"

#include "scenes/brute_force.hpp"

#include <choque/overlay/imgui_compat.hpp>
#include <choque/overlay/palette.hpp>

#include <algorithm>
#include <format>
#include <numeric>

namespace choque::ui {
namespace {

// Above this count, one brute-force pass takes seconds and blocks the UI.
constexpr std::size_t max_brute_force_bodies = 20'000;
constexpr float frame_budget_ms = 1000.0F / 60;
constexpr std::size_t averaging_window_size = 30;

constexpr std::array<const char*, 4> phase_names{"Simulate", "Find pairs", "Fill buffers",
                                                 "Interface"};
constexpr std::array<overlay::Color, 4> phase_colors{
    overlay::palette::player, overlay::palette::hit, overlay::palette::trigger,
    overlay::palette::platform};

std::string format_grouped_digits(std::uint64_t value) {
    return value < 1000
               ? std::to_string(value)
               : std::format("{},{:03}", format_grouped_digits(value / 1000), value % 1000);
}

void draw_statistic_row(const char* name, const std::string& value_text) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::TextUnformatted(name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - ImGui::CalcTextSize(value_text.c_str()).x);
    ImGui::TextUnformatted(value_text.c_str());
}

void draw_color_swatch(overlay::Color color) {
    const float font_size = ImGui::GetFontSize();
    const ImVec2 position = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {position.x, position.y + font_size * 0.2F},
        {position.x + font_size * 0.6F, position.y + font_size * 0.8F}, color);
    ImGui::Dummy({font_size * 0.6F, font_size});
    ImGui::SameLine();
}

} // namespace

void PerformanceMonitor::add_phase_time(Phase phase, double seconds) {
    current_times_[static_cast<std::size_t>(phase)] += static_cast<float>(seconds * 1000);
    total_seconds_ += seconds;
}

void PerformanceMonitor::end_frame() {
    history_[sample_count_++ % history_capacity] = current_times_;
    current_times_ = {};
}

std::span<const BodyPair> PerformanceMonitor::get_overlapping_pairs(const World& world,
                                                                    std::uint64_t revision) {
    if (revision_ != revision) {
        revision_ = revision;
        body_count_ = world.body_count();
        measure_phase(Phase::find_pairs, [&] {
            pair_counts_ = is_brute_force_ && body_count_ <= max_brute_force_bodies
                               ? scenes::find_pairs_brute_force(world, pairs_)
                               : world.overlapping_pairs(pairs_);
        });
    }
    return pairs_;
}

void PerformanceMonitor::draw_page() {
    draw_phase_times();
    draw_plot();
    draw_pair_counts();
}

void PerformanceMonitor::draw_phase_times() const {
    const std::size_t averaged_count = std::min(sample_count_, averaging_window_size);
    float total = 0;
    for (std::size_t phase = 0; phase < phase_count; ++phase) {
        float mean = 0;
        for (std::size_t age = 1; age <= averaged_count; ++age) {
            mean += history_[(sample_count_ - age) % history_capacity][phase] /
                    static_cast<float>(averaged_count);
        }
        draw_color_swatch(phase_colors[phase]);
        draw_statistic_row(phase_names[phase], std::format("{:.2f} ms", mean));
        total += mean;
    }
    draw_statistic_row("Frame, without drawing", std::format("{:.2f} ms", total));
}

// Draws one stacked bar per sample, with the newest on the right.
void PerformanceMonitor::draw_plot() const {
    float max_milliseconds = 1;
    for (const PhaseTimes& phase_times : history_) {
        max_milliseconds = std::max(
            max_milliseconds, 1.1F * std::accumulate(phase_times.begin(), phase_times.end(), 0.0F));
    }
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                      ImGui::GetFontSize() * 4.5F};
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const float bottom = top_left.y + size.y;
    const float bar_width = size.x / history_capacity;
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(top_left, {top_left.x + size.x, bottom},
                            overlay::palette::label_background);
    for (std::size_t i = 0; i < history_capacity; ++i) {
        const PhaseTimes& phase_times = history_[(sample_count_ + i) % history_capacity];
        const float x = top_left.x + bar_width * static_cast<float>(i);
        float y = bottom;
        for (std::size_t phase = 0; phase < phase_count; ++phase) {
            const float height = phase_times[phase] / max_milliseconds * size.y;
            draw_list.AddRectFilled({x, y - height}, {x + bar_width, y}, phase_colors[phase]);
            y -= height;
        }
    }
    if (max_milliseconds > frame_budget_ms) {
        const float y = bottom - frame_budget_ms / max_milliseconds * size.y;
        draw_list.AddLine({top_left.x, y}, {top_left.x + size.x, y}, overlay::palette::text);
    }
    ImGui::Dummy(size);
    ImGui::TextDisabled(max_milliseconds > frame_budget_ms ? "0 to %.0f ms; the line is 60 Hz"
                                                           : "0 to %.1f ms",
                        max_milliseconds);
}

void PerformanceMonitor::draw_pair_counts() {
    const bool was_brute_force = is_brute_force_;
    is_brute_force_ = !ImGui::RadioButton("Broad phase", !is_brute_force_) && is_brute_force_;
    ImGui::SameLine();
    is_brute_force_ = ImGui::RadioButton("Brute force", is_brute_force_) || is_brute_force_;
    if (is_brute_force_ != was_brute_force) {
        revision_.reset();
    }
    if (is_brute_force_ && body_count_ > max_brute_force_bodies) {
        ImGui::TextWrapped("Brute force stops at %s bodies, so this is still the broad phase.",
                           format_grouped_digits(max_brute_force_bodies).c_str());
    }
    draw_statistic_row("Bodies", format_grouped_digits(body_count_));
    draw_statistic_row("Possible pairs",
                       format_grouped_digits(std::uint64_t{body_count_} * (body_count_ - 1) / 2));
    draw_statistic_row("Pairs tested", format_grouped_digits(pair_counts_.test_count));
    draw_statistic_row("Pairs that overlap", format_grouped_digits(pair_counts_.pair_count));
}

} // namespace choque::ui
