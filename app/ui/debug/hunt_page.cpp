#include "ui/debug/hunt_page.hpp"

#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <cmath>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

constexpr std::int64_t moves_per_job = 100'000;
constexpr double progress_interval = 0.05; // Seconds.
constexpr std::size_t max_drawn_cells = 10'000;

BodyId select_fuzzing_body(const World& world, BodyId watched_body) {
    const bool is_eligible = watched_body && world.options(watched_body).kind == Kind::solid &&
                             !simulation::exceeds_trace_limit(world, watched_body) &&
                             !std::holds_alternative<Polygon>(world.shape(watched_body));
    return is_eligible ? watched_body : BodyId{};
}

overlay::Color get_heat_color(double fraction) {
    return overlay::scale_opacity(overlay::palette::fault, 0.05 + 0.6 * fraction);
}

void draw_heat_scale(const overlay::Pen& pen, std::int64_t max_fault_count) {
    constexpr const char* title = "Wrong moves that start in a cell";
    const Box& viewport = pen.camera().viewport;
    const float padding = from_em(0.6F);
    const Vec2 size{ImGui::CalcTextSize(title).x + 2 * padding, from_em(3.3F) + 2 * padding};
    const Box area{std::round(viewport.x + from_em(0.7F)),
                   std::round(viewport.y + viewport.h - size.y - from_em(0.7F)), size.x, size.y};
    const ImVec2 bar_min =
        to_imgui({area.x + padding, std::round(area.y + padding + from_em(1.35F))});
    const ImVec2 bar_max = to_imgui({area.x + area.w - padding, bar_min.y + from_em(0.8F)});
    // A window of its own keeps the scale above the collision overlays.
    begin_panel("##heat scale", area, theme::panel_background, ImGuiWindowFlags_NoInputs);
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddText(to_imgui({area.x + padding, area.y + padding}), overlay::palette::text,
                      title);
    draw_list.AddRectFilled(bar_min, bar_max, overlay::palette::background);
    draw_list.AddRectFilledMultiColor(bar_min, bar_max, get_heat_color(0), get_heat_color(1),
                                      get_heat_color(1), get_heat_color(0));
    const std::string maximum_text = format_thousands(max_fault_count);
    const float text_y = bar_max.y + from_em(0.15F);
    draw_list.AddText({bar_min.x, text_y}, overlay::palette::secondary_text, "1");
    draw_list.AddText({bar_max.x - ImGui::CalcTextSize(maximum_text.c_str()).x, text_y},
                      overlay::palette::secondary_text, maximum_text.c_str());
    ImGui::End();
    pen.reserve_window_area(area);
    register_area("heat scale", area);
}

} // namespace

void HuntPage::reset_job() {
    job_.reset();
    result_ = {};
    job_key_ = {};
    error_message_.clear();
}

void HuntPage::update_job() {
    const World& world = workspace_.history.get_world();
    const BodyId body = select_fuzzing_body(world, workspace_.inspection.get_watched_body());
    const Resolver* resolver = &workspace_.history.get_scene_instance().get_resolver();
    const std::tuple job_key(workspace_.document.get_revision(), body, seed_, resolver,
                             workspace_.command_resolver.get_start_count());
    // A drag changes the document in every update, so the job waits for its end.
    if (job_key != job_key_ &&
        (!ImGui::IsAnyMouseDown() || std::get<const Resolver*>(job_key_) == nullptr)) {
        reset_job();
        job_key_ = job_key;
        job_ = std::make_unique<simulation::FuzzJob>(
            world, *resolver, HuntOptions{.body = body, .moves = moves_per_job, .seed = seed_});
    }
    try {
        if (auto result = job_ ? job_->take_result() : std::nullopt) {
            result_ = std::move(*result);
            job_.reset();
        }
    } catch (const Error& error) {
        error_message_ = error.what();
        job_.reset();
    }
}

const Catch* HuntPage::draw_page() {
    update_job();
    if (job_) {
        draw_progress();
        return nullptr;
    }
    const Catch* opened_counterexample = draw_result();
    if (draw_button("Try other moves", -1)) {
        ++seed_;
    }
    return opened_counterexample;
}

void HuntPage::draw_progress() {
    draw_wrapped_text(std::format("Testing {} on {} random moves.", get_resolver().name(),
                                  format_thousands(moves_per_job)));
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, theme::selection_background);
    ImGui::ProgressBar(float(job_->get_progress()),
                       {-from_em(4.5F) - ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    if (draw_button("Stop", from_em(4.5F))) {
        job_->request_cancellation();
    }
    services_.schedule_update(progress_interval);
}

const Catch* HuntPage::draw_result() {
    if (result_.tried == 0) {
        draw_wrapped_text(
            error_message_.empty()
                ? "No move was tested. The level needs a solid with free space beside it."
                : error_message_);
        return nullptr;
    }
    const bool has_faults = !result_.catches.empty();
    draw_wrapped_text(std::format("{} made {} in {}{}", get_resolver().name(),
                                  has_faults ? "wrong moves" : "no wrong move",
                                  format_thousands(result_.tried),
                                  has_faults ? " tries:" : " tries."),
                      has_faults ? overlay::palette::text : overlay::palette::no_hit);
    const Catch* opened_counterexample = nullptr;
    for (const Catch& counterexample : result_.catches) {
        const FaultKind kind = counterexample.fault.kind;
        ImGui::PushID(int(kind));
        ImGui::AlignTextToFramePadding();
        draw_text(std::format("{} {}", format_thousands(result_.faults[std::to_underlying(kind)]),
                              name_of(kind)),
                  overlay::palette::fault);
        constexpr const char* label = "Open the smallest";
        align_right(ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x);
        if (draw_button(label)) {
            opened_counterexample = &counterexample;
        }
        show_tooltip("Show the simplest such move", {},
                     "The body " + describe(counterexample.fault, "a solid") +
                         ". The level stays open.");
        ImGui::PopID();
    }
    return opened_counterexample;
}

void HuntPage::draw_heat_map(const overlay::Pen& pen) const {
    if (result_.heat.empty()) {
        return;
    }
    const std::int64_t max_fault_count =
        std::ranges::max(result_.heat, {}, &FaultHistogramCell::fault_count).fault_count;
    const Box view_bounds = pen.camera().visible();
    std::size_t drawn_count = 0;
    for (const auto& [box, fault_count] : result_.heat) {
        const bool is_visible =
            box.x < view_bounds.x + view_bounds.w && view_bounds.x < box.x + box.w &&
            box.y < view_bounds.y + view_bounds.h && view_bounds.y < box.y + box.h;
        if (is_visible && drawn_count++ < max_drawn_cells) {
            pen.fill(box, get_heat_color(max_fault_count > 1
                                             ? double(fault_count - 1) / double(max_fault_count - 1)
                                             : 1));
        }
    }
    draw_heat_scale(pen, max_fault_count);
}

} // namespace choque::ui
