#include "import/classification/terms.hpp"

#include "parsing/text.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <unordered_map>
#include <vector>

namespace choque::io {
namespace {

/// Singular keywords, separated by spaces. Those of Term::none are filler.
constexpr std::pair<Term, std::string_view> keywords_by_term[]{
    // NOLINT(modernize-avoid-c-arrays)
    {Term::player, "player hero"},
    {Term::sensor, "sensor trigger"},
    {Term::one_way,
     "oneway jumpthrough jumpthru dropthrough dropthru passthrough fallthrough semisolid"},
    {Term::collision, "collision colision collide collider colliding collidable collideable solid"},
    {Term::obstacle, "obstacle barrier blocked blocking blocker impassable unwalkable"},
    {Term::trigger, "ladder climbable rope water lava spike hazard coin pickup collectible "
                    "collectable portal checkpoint"},
    {Term::wall, "wall block slope"},
    {Term::platform, "platform"},
    {Term::spawn, "spawn start"},
    {Term::character, "enemy enemies mob monster npc boss"},
    {Term::empty, "none empty air void walkable passable"},
    {Term::background, "background backdrop back bg bgd sky parallax below shadow"},
    {Term::decoration, "deco decor decoration detail"},
    {Term::foreground, "foreground front fg fgd above overlay"},
    {Term::terrain, "terrain ground floor land main world level bound boundary boundaries border"},
    {Term::material, "stone rock brick dirt earth grass sand mud snow ice metal wood clip"},
    {Term::none, "is has can ge enable enabled tile tileset layer object obj entity entities zone "
                 "area box boxes rect shape map grid int point position location up down left "
                 "right top bottom"},
};

/// Returns the term of a keyword, or nullopt for any other word.
std::optional<Term> find_keyword(std::string_view word) {
    static const auto terms_by_keyword = [] {
        std::unordered_map<std::string_view, Term> terms;
        for (const auto& [term, keywords] : keywords_by_term) {
            for (const auto keyword : std::views::split(keywords, ' ')) {
                terms.emplace(std::string_view(keyword), term);
            }
        }
        return terms;
    }();
    auto iterator = terms_by_keyword.find(word);
    if (iterator == terms_by_keyword.end() && word.ends_with('s')) {
        iterator = terms_by_keyword.find(word.substr(0, word.size() - 1));
    }
    return iterator == terms_by_keyword.end() ? std::nullopt : std::optional(iterator->second);
}

bool is_negation(std::string_view word) { return word == "no" || word == "non" || word == "not"; }

/// Joins two words that form a keyword ("one way"), and splits a word that consists of two
/// ("collisionlayer").
std::vector<std::string> split_keywords(std::string_view name) {
    std::vector<std::string> words;
    for (std::string& word : split_words(name)) {
        if (!words.empty() && find_keyword(words.back() + word)) {
            words.back() += word;
            continue;
        }
        const std::string_view text = word;
        for (std::size_t length = find_keyword(text) ? text.size() : 2; length + 2 < text.size();
             ++length) {
            const std::string_view prefix = text.substr(0, length);
            if ((is_negation(prefix) || find_keyword(prefix)) &&
                find_keyword(text.substr(length))) {
                words.emplace_back(prefix);
                word.erase(0, length);
                break;
            }
        }
        words.push_back(std::move(word));
    }
    return words;
}

/// Returns the term of each word of `name` except filler.
std::vector<Term> parse_terms(std::string_view name) {
    std::vector<Term> terms;
    bool is_negated = false;
    for (const std::string& word : split_keywords(name)) {
        const std::optional<Term> term = find_keyword(word);
        const bool is_one_way_suffix =
            !terms.empty() && terms.back() == Term::one_way && term == Term::platform;
        if (term == Term::none || is_one_way_suffix) {
            continue;
        }
        if (is_negated) {
            terms.back() = term == Term::collision || term == Term::obstacle ? Term::no_collision
                           : word == "walkable" || word == "passable"        ? Term::obstacle
                                                                             : Term::none;
        } else {
            terms.push_back(term.value_or(Term::none));
        }
        is_negated = is_negation(word);
    }
    return terms;
}

/// Memoizes parse_terms, because a level repeats a few names on thousands of objects.
std::vector<Term> get_terms(std::string_view name) {
    constexpr std::size_t max_entry_count = 1024;
    thread_local std::map<std::string, std::vector<Term>, std::less<>> terms_by_name;
    if (const auto iterator = terms_by_name.find(name); iterator != terms_by_name.end()) {
        return iterator->second;
    }
    if (terms_by_name.size() == max_entry_count) {
        terms_by_name.clear();
    }
    return terms_by_name.emplace(name, parse_terms(name)).first->second;
}

/// Returns the first of `candidates` that `terms` contains, or `default_term`.
Term find_term(const std::vector<Term>& terms, std::initializer_list<Term> candidates,
               Term default_term) {
    const auto* match = std::ranges::find_first_of(candidates, terms);
    return match == candidates.end() ? default_term : *match;
}

} // namespace

Term get_head_term(std::string_view name) {
    const std::vector<Term> terms = get_terms(name);
    const Term head = terms.empty() ? Term::none : terms.back();
    switch (head) {
    case Term::collision:
    case Term::obstacle:
        return find_term(terms, {Term::one_way}, head);
    case Term::wall:
    case Term::platform:
    case Term::terrain:
    case Term::material: // A modifier says how these collide: "BackgroundWall", "solid ground".
        return find_term(terms,
                         {Term::no_collision, Term::one_way, Term::collision, Term::background,
                          Term::decoration},
                         head);
    default:
        return head;
    }
}

Term get_exact_term(std::string_view name) {
    const std::vector<Term> terms = get_terms(name);
    const bool is_player_spawn = terms == std::vector{Term::player, Term::spawn};
    return terms.size() == 1 || is_player_spawn ? terms.back() : Term::none;
}

Term get_layer_term(std::string_view name) {
    const Term head = get_head_term(name);
    if (head != Term::player && head <= Term::trigger) {
        return head;
    }
    return find_term(get_terms(name),
                     {Term::no_collision, Term::one_way, Term::collision, Term::background,
                      Term::decoration,
                      head == Term::wall || head == Term::platform ? head : Term::foreground},
                     head);
}

bool has_terrain_word(std::string_view name) {
    return find_term(get_terms(name), {Term::wall, Term::platform, Term::terrain}, Term::none) !=
           Term::none;
}

bool is_enemy_barrier(std::string_view name) {
    const std::vector<Term> terms = get_terms(name);
    return terms.size() == 2 && terms.front() == Term::character &&
           !to_lowercase(name).starts_with("boss") &&
           (terms.back() == Term::collision || terms.back() == Term::obstacle ||
            terms.back() == Term::wall);
}

Term get_first_term(std::string_view name) {
    const std::vector<Term> terms = get_terms(name);
    return terms.empty() ? Term::none : terms.front();
}

bool is_type_name(std::string_view name) {
    constexpr std::array<std::string_view, 9> type_words{
        "type", "kind", "class", "mode", "body", "bodytype", "physics", "custom", "data"};
    const std::vector<std::string> words = split_keywords(name);
    return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
        const std::optional<Term> term = find_keyword(word);
        return std::ranges::contains(type_words, word) || term == Term::none ||
               term == Term::collision || word == "collisiontype" || word == "tiletype";
    });
}

OneWay get_named_side(std::string_view name) {
    const std::vector<std::string> words = split_words(name);
    const std::string word = words.empty() ? "" : words.back();
    const auto* side = std::ranges::find(one_way_names, word == "top"      ? "up"
                                                        : word == "bottom" ? "down"
                                                                           : word);
    return side == one_way_names.end() ? OneWay::none : OneWay(side - one_way_names.begin());
}

int get_spawn_score(std::string_view name) {
    const std::vector<Term> terms = get_terms(name);
    if (terms.empty() || std::ranges::contains(terms, Term::character)) {
        return 0;
    }
    const bool has_player = std::ranges::contains(terms, Term::player);
    if (terms.back() == Term::spawn || terms == std::vector{Term::spawn, Term::player}) {
        return has_player ? 3 : terms.size() == 1 ? 1 : 0;
    }
    return terms.back() == Term::player && get_layer_term(name) == Term::player ? 2 : 0;
}

} // namespace choque::io
