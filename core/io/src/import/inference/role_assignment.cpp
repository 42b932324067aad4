#include "import/inference/role_assignment.hpp"

#include "import/inference/inference.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <map>
#include <set>
#include <utility>

namespace choque::io {
namespace {

constexpr std::size_t max_listed_part_count = 24;

/// Lists `parts` by group, one per line. An uncertain part shows its guess.
std::string format_part_list(const std::vector<LevelPart>& parts) {
    std::string text;
    for (const std::string_view group : part_group_names) {
        std::size_t part_count = 0;
        for (const LevelPart& part : parts) {
            if (part.group == group &&
                (++part_count <= max_listed_part_count || group == "layer")) {
                text += std::format("\n  {} ({})", part.get_id(), part.format_counts());
                text += !part.is_uncertain         ? ""
                        : part.role == Role::solid ? ", probably solid"
                                                   : ", probably not solid";
            }
        }
        if (part_count > max_listed_part_count && group != "layer") {
            text +=
                std::format("\n  and {} more of that group", part_count - max_listed_part_count);
        }
    }
    return text;
}

void throw_if_undecided(const std::filesystem::path& path, const RoleAssignment& assignment) {
    const std::string name = path_to_utf8(path);
    std::vector<LevelPart> parts = assignment.parts;
    if (!assignment.unmatched_choices.empty()) {
        throw Error(std::format("{}: nothing in this level is named {}. The choices are:{}", name,
                                quote_excerpt(assignment.unmatched_choices.front()),
                                format_part_list(parts)));
    }
    if (!assignment.ambiguity_causes.empty()) {
        std::erase_if(parts, [](const LevelPart& part) { return !part.is_uncertain; });
        std::string causes;
        for (const std::string& cause : assignment.ambiguity_causes) {
            causes += cause + " ";
        }
        throw Error(
            std::format("{}: the level is ambiguous. {}Choose with --solid, or open it in the "
                        "sandbox and save the choices in {}. The undecided parts are:{}",
                        name, causes, import_choices_file_name, format_part_list(parts)),
            ErrorCode::ambiguous_level);
    }
}

/// A part that several rooms have is listed once, and is uncertain if it is in any of them.
std::vector<LevelPart> merge_parts(std::span<const RoleClassifier> classifiers) {
    std::vector<LevelPart> parts;
    std::map<std::string, std::size_t> indices_by_id;
    for (const RoleClassifier& classifier : classifiers) {
        for (LevelPart part : classifier.list_parts()) {
            const auto [entry, is_new] = indices_by_id.try_emplace(part.get_id(), parts.size());
            if (is_new) {
                parts.push_back(std::move(part));
                continue;
            }
            LevelPart& merged_part = parts[entry->second];
            merged_part.cell_count += part.cell_count;
            merged_part.object_count += part.object_count;
            if (!merged_part.is_uncertain && (part.is_uncertain || !merged_part.role)) {
                merged_part.role = part.role;
                merged_part.rule = part.rule;
                merged_part.is_uncertain = part.is_uncertain;
            }
        }
    }
    return parts;
}

/// Appends a classifier for each room, with its saved choices. Returns whether each room uses
/// inference.
std::vector<bool> apply_saved_choices(const ImportedWorld& world, const LevelOptions& options,
                                      RoleAssignment& assignment) {
    struct ChoicesFile {
        ImportChoices choices;
        std::set<std::string> applied_ids;
    };
    std::map<std::filesystem::path, ChoicesFile> files;
    std::vector<bool> uses_inference;
    for (const ImportedMap& room : world.rooms) {
        // An exported map states every role, so the choices for its neighbors do not apply to it.
        const std::filesystem::path path = room.is_export() ? "" : room.get_choices_path();
        const auto [entry, is_new] = files.try_emplace(path);
        ChoicesFile& file = entry->second;
        if (is_new && !room.is_export()) {
            file.choices = get_saved_choices(path, options);
        }
        const bool uses_default_rules = options.default_rules && file.choices.uses_default_rules;
        uses_inference.push_back(uses_default_rules && !room.is_export());
        RoleClassifier& classifier = assignment.classifiers.emplace_back(room, uses_default_rules);
        for (const RoleOverride& choice : file.choices.roles) {
            if (const auto part = classifier.find_part(choice.part_id)) {
                classifier.assign_role(*part, choice.role, RoleSource::choice, "as you chose");
                file.applied_ids.insert(choice.part_id);
            }
        }
    }
    for (const auto& [path, file] : files) {
        if (!options.saved_choices && file.choices != ImportChoices{}) {
            assignment.report.push_back(std::format(
                "{} gives roles to {} of this level{}.", path_to_utf8(path),
                format_count(file.applied_ids.size(), "part"),
                file.choices.uses_default_rules ? "" : ", and turns the default rules off"));
        }
    }
    return uses_inference;
}

} // namespace

ImportChoices get_saved_choices(const std::filesystem::path& choices_path,
                                const LevelOptions& options) {
    ImportChoices choices =
        options.saved_choices ? *options.saved_choices : load_import_choices(choices_path);
    if (!options.default_rules) {
        choices.roles.clear();
    }
    return choices;
}

RoleAssignment assign_roles(const ImportedWorld& world, const std::filesystem::path& path,
                            const LevelOptions& options) {
    RoleAssignment assignment;
    assignment.classifiers.reserve(world.rooms.size());
    const std::vector<bool> uses_inference = apply_saved_choices(world, options, assignment);
    // Options that name a solid part are the whole answer.
    bool is_answered = false;
    for (const RoleOverride& choice : options.choices) {
        bool is_matched = false;
        for (RoleClassifier& classifier : assignment.classifiers) {
            if (const auto part = classifier.find_part(choice.part_id)) {
                classifier.assign_role(*part, choice.role, RoleSource::choice, "as you chose");
                is_matched = true;
            }
        }
        is_answered = is_answered || (is_matched && choice.role == Role::solid);
        if (!is_matched) {
            assignment.unmatched_choices.push_back(choice.part_id);
        }
    }
    std::set<std::string> known_causes;
    for (std::size_t index = 0; index < world.rooms.size(); ++index) {
        const ImportedMap& room = world.rooms[index];
        for (const std::string& cause :
             uses_inference[index] ? infer_roles(room, assignment.classifiers[index], !is_answered)
                                   : std::vector<std::string>()) {
            if (known_causes.insert(cause).second) {
                assignment.ambiguity_causes.push_back(
                    world.is_whole_world
                        ? std::format("{}: {}", quote_excerpt(room.attributes.name), cause)
                        : cause);
            }
        }
    }
    assignment.parts = merge_parts(assignment.classifiers);
    if (!options.interactive) {
        throw_if_undecided(path, assignment);
    }
    assignment.report.append_range(format_role_report(world, assignment.classifiers));
    return assignment;
}

} // namespace choque::io
