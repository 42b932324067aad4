#include "ui/debug/compare_page.hpp"

#include "simulation/logged_resolver.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <format>

namespace choque::ui {
namespace {

using ComparisonRun = simulation::ResolverComparison::ComparisonRun;

// Indexed like the result of ComparePage::list_resolvers().
constexpr std::array resolver_colors{overlay::palette::correction, overlay::palette::predicted,
                                     overlay::palette::series[0],  overlay::palette::series[1],
                                     overlay::palette::series[2],  overlay::palette::series[3],
                                     overlay::palette::series[4]};
constexpr std::array<float, 7> resolver_dash_lengths{3, 5, 2, 4, 6, 8, 10};

void draw_fault_count(const simulation::TimelineLog& log) {
    if (log.get_first_unresolved_frame()) {
        align_right(ImGui::CalcTextSize("no reply").x);
        draw_text("no reply", theme::warning);
        return;
    }
    const std::int64_t fault_count = std::ssize(log.get_faults());
    const std::string text = fault_count == 0 ? "no fault"
                                              : std::format("{} {}", format_thousands(fault_count),
                                                            fault_count == 1 ? "fault" : "faults");
    align_right(ImGui::CalcTextSize(text.c_str()).x);
    draw_text(text, fault_count > 0 ? overlay::palette::fault : overlay::palette::secondary_text);
    register_widget(text);
}

} // namespace

std::array<const Resolver*, 7> ComparePage::list_resolvers() const {
    std::array<const Resolver*, 7> entries{
        workspace_.history.get_source().is_interactive() ? nullptr
                                                         : &simulation::get_logged_resolver(),
        workspace_.command_resolver.get_command().empty() ? nullptr : &workspace_.command_resolver};
    std::ranges::copy(resolvers::get_all(), entries.begin() + 2);
    return entries;
}

void ComparePage::draw_divergence() {
    if (const auto frame = workspace_.comparison.get_divergence_frame()) {
        if (ImGui::Button(std::format("They diverge at frame {}###divergence",
                                      format_frame(workspace_.history, *frame))
                              .c_str(),
                          {-1, 0})) {
            navigator_.seek_to_frame(*frame);
        }
        show_tooltip("Go to the first difference");
    } else {
        draw_wrapped_text(workspace_.comparison.has_pending_frames()
                              ? "Replaying the input…"
                              : "The same input gives the same positions.",
                          overlay::palette::secondary_text);
    }
}

void ComparePage::draw_page() {
    const std::vector<ComparisonRun>& runs = workspace_.comparison.get_runs();
    std::vector<const Resolver*> selected_resolvers;
    const auto entries = list_resolvers();
    // The user's own engine is compared with `exact` alone at first.
    if (!has_own_resolver_ && (entries[0] != nullptr || entries[1] != nullptr)) {
        has_own_resolver_ = true;
        enabled_resolvers_ = {true, true, false, false, false, false, true};
    }
    draw_divergence();
    // Compact rows let all resolvers fit on the page.
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {ImGui::GetStyle().ItemSpacing.x, from_em(0.15F)});
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Resolver* resolver = entries[index];
        if (resolver == nullptr) {
            continue;
        }
        ImGui::PushStyleColor(ImGuiCol_Text, enabled_resolvers_[index]
                                                 ? resolver_colors[index]
                                                 : overlay::palette::secondary_text);
        ImGui::PushStyleColor(ImGuiCol_CheckMark, resolver_colors[index]);
        draw_checkbox(std::string(resolver->name()).c_str(), enabled_resolvers_[index]);
        ImGui::PopStyleColor(2);
        register_widget("compare", resolver->name());
        if (const auto run = std::ranges::find(runs, resolver, &ComparisonRun::resolver);
            run != runs.end()) {
            draw_fault_count(run->log);
        }
        if (enabled_resolvers_[index]) {
            selected_resolvers.push_back(resolver);
        }
    }
    ImGui::PopStyleVar(2);
    workspace_.comparison.set_resolvers(selected_resolvers);
}

void ComparePage::draw_ghosts(const overlay::Pen& pen) const {
    if (workspace_.comparison.get_last_simulated_frame() < workspace_.history.get_current_frame()) {
        return;
    }
    const auto entries = list_resolvers();
    for (const ComparisonRun& run : workspace_.comparison.get_runs()) {
        if (const auto* trajectory =
                run.log.find_trajectory(workspace_.inspection.get_watched_body())) {
            // Different dash lengths distinguish coincident outlines.
            const std::size_t index =
                std::size_t(std::ranges::find(entries, run.resolver) - entries.begin());
            draw_ghost(workspace_, pen, *trajectory,
                       {resolver_colors.at(index), 2, resolver_dash_lengths.at(index)},
                       run.resolver->name());
        }
    }
}

} // namespace choque::ui
