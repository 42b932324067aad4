#pragma once

#include <choque/io/file.hpp>
#include <choque/io/level.hpp>

#include <gtest/gtest.h>

#include <random>

namespace choque::test {

/// Returns the path of the test data file `name`.
inline std::filesystem::path get_data_path(std::string_view name) {
    return io::utf8_to_path(CHOQUE_IO_DATA) / name;
}

/// A unique directory, removed on destruction. Its name contains a space and a non-ASCII character.
class TemporaryDirectory {
public:
    TemporaryDirectory() { std::filesystem::create_directories(path_); }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() { std::filesystem::remove_all(path_); }

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / io::utf8_to_path(name);
    }
    /// Writes a file, and returns its path.
    std::filesystem::path
    write_file(std::string_view name,
               std::string_view text) const { // NOLINT(modernize-use-nodiscard)
        io::write_file(*this / name, text);
        return *this / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() /
        io::utf8_to_path("choque tést " + std::to_string(std::random_device{}()));
};

/// Succeeds if `text` contains all `substrings`.
inline testing::AssertionResult contains_all(const std::string& text,
                                             std::initializer_list<std::string_view> substrings) {
    for (const std::string_view substring : substrings) {
        if (text.find(substring) == std::string::npos) {
            return testing::AssertionFailure() << "no \"" << substring << "\" in: " << text;
        }
    }
    return testing::AssertionSuccess();
}

/// Returns the message of the Error that `function` throws, or "accepted" if it throws none.
template <class Function>
std::string capture_error_message(const Function& function) {
    try {
        static_cast<void>(function());
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

/// Concatenates `lines`, each followed by a newline.
inline std::string join_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + "\n";
    }
    return text;
}

/// Renders the extent of `map` as space-separated rows: `.` empty, `#` full, `=` one-way, `~`
/// trigger, `/` any other shape.
inline std::string render_ascii(const TileMap& map) {
    const CellRange range = map.extent().value_or(CellRange{{0, 0}, {-1, -1}});
    std::string rows;
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
        rows += rows.empty() ? "" : " ";
        for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
            const Tile tile = map.at({column, row});
            const TileKind& kind = map.kinds()[tile];
            rows += tile == empty_tile             ? '.'
                    : kind.trigger                 ? '~'
                    : kind.one_way != OneWay::none ? '='
                    : kind.polygons.empty()        ? '#'
                                                   : '/';
        }
    }
    return rows;
}

/// Renders the first tile map of `level`.
inline std::string render_ascii(const io::Level& level) {
    return render_ascii(level.scene.tile_maps.front());
}

/// Returns the first body named `name`. Throws Error if there is none.
inline const io::SceneBody& find_body(const io::Scene& scene, std::string_view name) {
    for (const io::SceneBody& body : scene.bodies) {
        if (body.name == name) {
            return body;
        }
    }
    throw Error("no body is named " + std::string(name));
}

} // namespace choque::test
