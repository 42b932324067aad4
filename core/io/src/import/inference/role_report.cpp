#include "import/inference/role_assignment.hpp"
#include "parsing/text.hpp"

#include <format>
#include <tuple>
#include <utility>

namespace choque::io {
namespace {

std::string format_part_subject(const LevelPart& part) {
    if (part.group == "tiles") {
        return "Each tile's collision shape";
    }
    if (part.group.ends_with("marked")) {
        return std::format("The {} part of layer {}", part.group, quote_excerpt(part.name));
    }
    std::string subject = std::format("{} {}", part.group, quote_excerpt(part.name));
    subject.front() = char(subject.front() - 'a' + 'A');
    return subject;
}

/// The cells and objects whose role one part decided for one reason.
struct Coverage {
    std::string subject;      ///< The part, or the layer of unmarked shapes.
    std::optional<Role> role; ///< Unset for unmarked shapes.
    std::string_view reason;
    LevelPart counts = {};
};

/// Sums coverages by name, so that the rooms of a world share their lines.
class CoverageTable {
public:
    std::vector<Coverage> coverages; ///< In order of first occurrence.

    void add_layer(const ImportedLayer& layer, const RoleClassifier& classifier) {
        std::size_t previous_index = 0;
        for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
            const Classification classification = classifier.classify(occurrence);
            const LevelPart* part = classification.deciding_part;
            const std::size_t index =
                get_index(part != nullptr ? Coverage{format_part_subject(*part),
                                                     classification.role, classification.reason}
                                          : Coverage{quote_excerpt(layer.name), {}, {}});
            if (std::exchange(previous_index, index) != index || occurrence.is_first_shape()) {
                LevelPart& counts = coverages[index].counts;
                (occurrence.object != nullptr ? counts.object_count : counts.cell_count) +=
                    occurrence.get_instance_count();
            }
        });
    }

private:
    std::size_t get_index(const Coverage& coverage) {
        const auto [entry, is_new] = indices_.try_emplace(
            {coverage.subject, coverage.role, coverage.reason}, coverages.size());
        if (is_new) {
            coverages.push_back(coverage);
        }
        return entry->second;
    }

    std::map<std::tuple<std::string, std::optional<Role>, std::string_view>, std::size_t> indices_;
};

} // namespace

std::string LevelPart::format_counts() const {
    if (cell_count > 0 && object_count > 0) {
        return format_count(cell_count, "cell") + " and " + format_count(object_count, "object");
    }
    return cell_count + object_count == 0
               ? "empty"
               : format_count(cell_count + object_count, cell_count > 0 ? "cell" : "object");
}

std::vector<std::string> format_role_report(const ImportedWorld& world,
                                            std::span<const RoleClassifier> classifiers) {
    CoverageTable table;
    for (std::size_t index = 0; index < world.rooms.size(); ++index) {
        for (const ImportedLayer& layer : world.rooms[index].layers) {
            table.add_layer(layer, classifiers[index]);
        }
    }
    constexpr std::array<std::string_view, 4> role_descriptions{"ignored", "solid", "one-way",
                                                                "a trigger"};
    constexpr std::size_t max_lines_per_role = 12;
    std::vector<std::string> lines;
    for (const Role role : {Role::solid, Role::one_way, Role::trigger, Role::ignore}) {
        const std::string_view description = role_descriptions[std::to_underlying(role)];
        std::size_t part_count = 0;
        for (const Coverage& coverage : table.coverages) {
            if (coverage.role == role && ++part_count <= max_lines_per_role) {
                lines.push_back(std::format("{} is {}, {}: {}.", coverage.subject, description,
                                            coverage.reason, coverage.counts.format_counts()));
            }
        }
        if (part_count > max_lines_per_role) {
            lines.push_back(std::format(
                "Likewise for {}.", format_count(part_count - max_lines_per_role, "more part")));
        }
    }
    std::vector<std::string> unmarked_summaries;
    for (const Coverage& coverage : table.coverages) {
        if (!coverage.role) {
            unmarked_summaries.push_back(
                std::format("{} of {}", coverage.counts.format_counts(), coverage.subject));
        }
    }
    if (!unmarked_summaries.empty()) {
        lines.push_back(std::format("Unmarked, so ignored: {:n:}.", unmarked_summaries));
    }
    return lines;
}

} // namespace choque::io
