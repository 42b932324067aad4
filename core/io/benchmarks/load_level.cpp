// Benchmarks load_level in each format, on a 2048 x 2048 map and on one with ten times the cells.
#include "support/encodings.hpp"

#include <choque/io/file.hpp>
#include <choque/io/level.hpp>

#include <benchmark/benchmark.h>

#include <format>
#include <random>
#include <ranges>

namespace {

using namespace choque;
using Cells = std::vector<std::uint32_t>;

/// Random cells, the worst case for compression and branch prediction: 40% hold one of nine tiles.
Cells generate_random_cells(std::int64_t side_length) {
    std::mt19937 generator(1);
    Cells cells(side_length * side_length);
    for (std::uint32_t& cell : cells) {
        cell = generator() % 5 < 2 ? 1 + std::uint32_t(generator() % 9) : 0;
    }
    return cells;
}

std::string format_rows(const Cells& cells, std::int64_t side_length, const char* cell_separator,
                        const char* row_separator) {
    std::string text;
    for (auto row = cells.begin(); row != cells.end(); row += side_length) {
        text += std::format(
            "{}{}", row == cells.begin() ? "" : row_separator,
            std::ranges::subrange(row, row + side_length) |
                std::views::transform([](auto value) { return std::to_string(value); }) |
                std::views::join_with(std::string_view(cell_separator)) |
                std::ranges::to<std::string>());
    }
    return text;
}

std::string format_tmx(std::int64_t side_length, const char* attributes, const std::string& data) {
    return std::format(
        R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16"><tileset firstgid="1"/>)"
        R"(<layer name="Collision"><data {1}>{2}</data></layer></map>)",
        side_length, attributes, data);
}

std::string encode_tmx_csv(const Cells& cells, std::int64_t side_length) {
    return format_tmx(side_length, R"(encoding="csv")",
                      format_rows(cells, side_length, ",", ",\n"));
}

std::string encode_tmx_zlib(const Cells& cells, std::int64_t side_length) {
    return format_tmx(side_length, R"(encoding="base64" compression="zlib")",
                      test::encode_base64(test::compress_zlib(test::encode_little_endian(cells))));
}

std::string encode_tiled_json(const Cells& cells, std::int64_t side_length) {
    return std::format(
        R"({{"width": {0}, "height": {0}, "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1}}],)"
        R"("layers": [{{"type": "tilelayer", "name": "Collision", "data": [{1}]}}]}})",
        side_length, format_rows(cells, side_length, ", ", ",\n"));
}

std::string encode_ldtk(const Cells& cells, std::int64_t side_length) {
    return std::format(
        R"({{"jsonVersion": "1.5.3", "levels": [{{"identifier": "A", "layerInstances": [{{"__identifier": "Collisions",)"
        R"("__type": "IntGrid", "__gridSize": 16, "__cWid": {0}, "__cHei": {0}, "intGridCsv": [{1}]}}]}}]}})",
        side_length, format_rows(cells, side_length, ",", ",\n"));
}

std::string encode_csv(const Cells& cells, std::int64_t side_length) {
    return format_rows(cells, side_length, ",", "\n");
}

std::string encode_character_grid(const Cells& cells, std::int64_t side_length) {
    return format_rows(cells, side_length, "", "\n");
}

std::string encode_scene(const Cells& cells, std::int64_t side_length) {
    return io::serialize_scene(
        io::parse_level(encode_character_grid(cells, side_length), "a.txt").scene);
}

void benchmark_load_level(benchmark::State& state,
                          std::string (*encoder)(const Cells&, std::int64_t)) {
    const std::int64_t side_length = state.range(0);
    const Cells cells = generate_random_cells(side_length);
    const auto filled_count =
        std::size_t(side_length * side_length - std::count(cells.begin(), cells.end(), 0U));
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       std::format("choque-bench-{}", std::random_device{}());
    io::write_file(path, encoder(cells, side_length));
    while (state.KeepRunning()) {
        if (io::load_level(path).scene.tile_maps.front().filled() != filled_count) {
            state.SkipWithError("the tiles differ from what was written");
        }
    }
    std::filesystem::remove(path);
}

} // namespace

int main(int argc, char** argv) {
    for (const auto& [name, encoder] : {std::pair{"tmx-csv", &encode_tmx_csv},
                                        {"tmx-zlib", &encode_tmx_zlib},
                                        {"tiled-json", &encode_tiled_json},
                                        {"ldtk", &encode_ldtk},
                                        {"csv", &encode_csv},
                                        {"characters", &encode_character_grid},
                                        {"scene", &encode_scene}}) {
        benchmark::RegisterBenchmark(name, benchmark_load_level, encoder)
            ->Arg(2048)
            ->Arg(6476)
            ->Iterations(3)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
