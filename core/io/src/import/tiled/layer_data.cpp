#include "import/tiled/layer_data.hpp"

#include "import/tiled/decoding.hpp"
#include "import/tiled/syntax.hpp"
#include "parsing/text.hpp"

#include <charconv>
#include <format>

namespace choque::io::tiled {
namespace {

/// Writes a stream of gids into the rows of a rectangle. The gid count must equal its area.
class RowWriter {
public:
    RowWriter(Node data, CellGrid& cells, Cell first_cell, std::int32_t width, std::int32_t height)
        : data_(data), cells_(cells), row_start_(first_cell), row_(width),
          expected_count_(row_.size() * height) {}

    [[nodiscard]] std::size_t get_expected_count() const { return expected_count_; }
    [[nodiscard]] std::size_t get_cell_count() const { return cell_count_; }

    void add_gid(std::uint32_t gid) {
        if (cell_count_++ == expected_count_) {
            data_.throw_error(std::format("too much data: more than the {} of width x height",
                                          format_count(expected_count_, "cell")));
        }
        row_[column_++] = (gid & tile_id_mask) == 0 ? 0 : gid;
        if (column_ == row_.size()) {
            cells_.add_row(row_start_, row_);
            ++row_start_.row;
            column_ = 0;
        }
    }

    /// Adds little-endian gids. `bytes` must end on a gid boundary.
    void add_bytes(std::span<const std::uint8_t> bytes) {
        for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
            add_gid(bytes[0] | bytes[1] << 8U | bytes[2] << 16U | std::uint32_t{bytes[3]} << 24U);
        }
        if (!bytes.empty()) {
            data_.throw_error(std::format("the data ends with {}; expected 4 per cell",
                                          format_count(bytes.size(), "extra byte")));
        }
    }

    void check_complete() const {
        if (cell_count_ < expected_count_) {
            data_.throw_error(std::format("too little data: {}; expected {} (width x height)",
                                          format_count(cell_count_, "cell"), expected_count_));
        }
    }

private:
    Node data_;
    CellGrid& cells_;
    Cell row_start_;
    std::vector<std::uint32_t> row_;
    std::size_t expected_count_;
    std::size_t cell_count_ = 0;
    std::size_t column_ = 0;
};

void read_csv(Node data, RowWriter& writer) {
    const std::string_view text = data.get_string_or();
    const char* cursor = text.data();
    const char* end = cursor + text.size();
    const auto skip_whitespace = [&] {
        while (cursor != end && static_cast<unsigned char>(*cursor) <= ' ') {
            ++cursor;
        }
    };
    for (skip_whitespace(); cursor != end; skip_whitespace()) {
        const std::string_view remaining(cursor, end - cursor);
        std::uint32_t gid = 0;
        const std::from_chars_result result = std::from_chars(cursor, end, gid);
        cursor = result.ptr;
        skip_whitespace();
        if (result.ec != std::errc{} || (cursor != end && *cursor != ',')) {
            data.throw_error(std::format("cell {}: {} is not a tile number",
                                         writer.get_cell_count() + 1,
                                         quote_excerpt(remaining.substr(0, remaining.find(',')))));
        }
        cursor += cursor != end ? 1 : 0;
        writer.add_gid(gid);
    }
}

void read_base64(Node data, Node compression, RowWriter& writer) {
    const std::vector<std::uint8_t> bytes = decode_base64(data);
    if (compression.get_string_or().empty()) {
        writer.add_bytes(bytes);
        return;
    }
    constexpr std::array<std::string_view, 3> methods{"zlib", "gzip", "zstd"};
    const auto decompress =
        methods[compression.get_enum_index(methods)] == "zstd" ? decompress_zstd : decompress_zlib;
    if (!decompress(bytes, [&](std::span<const std::uint8_t> chunk) { writer.add_bytes(chunk); })) {
        data.throw_error(
            std::format("the {} data is corrupt or truncated", compression.get_string()));
    }
}

/// `container` is a layer's data or a chunk. `encoding_node` has the encoding and compression
/// attributes.
void read_cells(Node container, Node encoding_node, RowWriter& writer) {
    constexpr std::array<std::string_view, 2> encodings{"csv", "base64"};
    const Node encoding = encoding_node["encoding"];
    const Node data = container[container.is_xml() ? "#text" : "data"];
    if (encoding && encodings[encoding.get_enum_index(encodings)] == "base64") {
        read_base64(data, encoding_node["compression"], writer);
    } else if (encoding && container.is_xml()) {
        read_csv(data, writer);
    } else {
        for (const std::uint32_t gid :
             (container.is_xml() ? container["#cells"] : data).get_cells()) {
            writer.add_gid(gid);
        }
    }
    writer.check_complete();
}

} // namespace

std::size_t LayerDecoder::decode_layer(Node layer, Node map, CellGrid& cells) {
    std::size_t cell_count = 0;
    const Node encoding_node = layer.is_xml() ? layer["data"] : layer;
    const auto read_rectangle = [&](Node container, Cell first_cell, Node width, Node height) {
        const auto column_count = read_layer_dimension(width);
        RowWriter writer(container, cells, first_cell, column_count, read_layer_dimension(height));
        decompressed_byte_count_ += encoding_node["compression"].get_string_or().empty()
                                        ? 0
                                        : 4 * writer.get_expected_count();
        if (decompressed_byte_count_ > limits::max_file_bytes) {
            container.throw_error(
                std::format("too large: the layers decompress to over the limit of {} MB",
                            limits::max_file_bytes >> 20U),
                ErrorCode::limit_exceeded);
        }
        read_cells(container, encoding_node, writer);
        cell_count += writer.get_cell_count();
    };
    const auto read_coordinate = [](Node coordinate) {
        return std::int32_t(
            coordinate.get_integer(-limits::max_coordinate, limits::max_coordinate));
    };
    const Node::Range chunks = get_children(encoding_node, "chunk", "chunks");
    for (const Node chunk : chunks) {
        read_rectangle(chunk, {read_coordinate(chunk["x"]), read_coordinate(chunk["y"])},
                       chunk["width"], chunk["height"]);
    }
    const bool has_data =
        layer.is_xml() ? encoding_node["#text"] || encoding_node["#cells"] : !!layer["data"];
    if (chunks.empty() && (has_data || !(map["infinite"].get_bool_or(false) || layer["chunks"]))) {
        const auto get_dimension = [&](std::string_view key) {
            return layer[key] ? layer[key] : map[key];
        };
        if (!encoding_node) {
            encoding_node.throw_expected("the layer's cells");
        }
        read_rectangle(encoding_node, {}, get_dimension("width"), get_dimension("height"));
    }
    return cell_count;
}

} // namespace choque::io::tiled
