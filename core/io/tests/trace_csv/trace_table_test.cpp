#include <choque/error.hpp>
#include <choque/format.hpp>
#include <choque/io/trace_table.hpp>

#include <gtest/gtest.h>

#include <format>

namespace choque::io {
namespace {

std::string parse_and_format(std::string_view csv) {
    try {
        const TraceTable table = parse_trace_table(csv, "t.csv");
        std::string text;
        for (const TraceRow& row : table.rows) {
            text += std::format("{} {} {} {} {} {}{};", row.frame, table.body_names[row.body_index],
                                format_decimal(row.position.x), format_decimal(row.position.y),
                                format_decimal(row.size.x), format_decimal(row.size.y),
                                row.is_teleport ? " teleport" : "");
        }
        return text;
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(TraceTable, ParsesCommonCsvDialects) {
    for (const char* csv : {
             "frame,body,x,y,w,h\n1,a,1.5,-2,3,4\n2,a,5,6,3,4\n",
             "\xEF\xBB\xBF"
             "Frame;Body;X (px);Y (px);Width;Height\r\n1;a;1,5;-2;3;4\r\n2;a;5;6;3;4",
             "Run of "
             "Monday\n\nframe\tbody\tx\ty\tw\th\n1\ta\t1.5\t-2\t3\t4\n\n\t\t\n2\ta\t5\t6\t3\t4\n",
             "\"h\", \"w\",y,x,hp,body,frame\r4, 3 ,6,+5,9,\"a\",2.0\r4,3,-2,15e-1,9,a,1\r",
             "frame,body,x,y,w,h,r\n# a "
             "note\n1,a,1.5,-2,3,4,nil\nframe,body,x,y,w,h,r\n2,a,5,6,3,4,\n3,a,7",
             "frame body x y w h\n1  a  1.5 -2 3 4\n2  a  5   6 3 4\n2  a  5   6 3 4\n",
         }) {
        EXPECT_EQ(parse_and_format(csv), "1 a 1.5 -2 3 4;2 a 5 6 3 4;") << csv;
        EXPECT_TRUE(is_trace_table(csv));
    }
    EXPECT_FALSE(is_trace_table("1,0,0\n1,1,1\n"));
    EXPECT_FALSE(is_trace_table(R"({"a": ["frame", "x", "y", "w", "h"]})"));
}

TEST(TraceTable, ReadsCirclesAndTeleports) {
    EXPECT_EQ(parse_and_format("frame,body,x,y,r,teleport\n1,a,1,2,3,False\n2,a,1,2,3,True\n"),
              "1 a 1 2 3 0;2 a 1 2 3 0 teleport;");
    EXPECT_EQ(parse_and_format("frame,body,x,y,r,event\n1,a,1,2,3,Teleport\n"),
              "1 a 1 2 3 0 teleport;");
}

TEST(TraceReader, GivesSameRowsForAnyChunkSize) {
    const std::string csv =
        "\xEF\xBB\xBFLoading, please wait\r\nframe;body;x;y;r\r\n1;a;1,5;2;3\r\n"
        "jumped\r\n\r\n2;\"b;c\";4;5;6\r\n3;a;7;8;9";
    for (std::size_t chunk_size = 1; chunk_size <= csv.size(); ++chunk_size) {
        TraceReader reader("stream");
        std::string rows;
        for (std::size_t offset = 0; offset < csv.size(); offset += chunk_size) {
            const TraceTable& table =
                reader.read_text(csv.substr(offset, chunk_size), offset + chunk_size >= csv.size());
            for (const TraceRow& row : table.rows) {
                rows += std::format("{}:{}:{} ", row.line_number, table.body_names[row.body_index],
                                    row.position.x);
            }
        }
        EXPECT_EQ(rows, "3:a:1.5 6:b;c:4 7:a:7 ") << chunk_size;
    }
}

TEST(TraceReader, ReusesIndicesOfBodiesThatAreGone) {
    TraceReader reader("stream");
    reader.read_text("frame,body,x,y,r\n");
    for (int frame = 0; frame < 10'000; ++frame) {
        const TraceTable& table = reader.read_text(
            std::format("{0},player,0,0,1\n{0},bullet {1},0,0,1\n", frame, frame / 2));
        ASSERT_EQ(table.body_names[table.rows.at(0).body_index], "player");
        ASSERT_EQ(table.body_names[table.rows.at(1).body_index],
                  std::format("bullet {}", frame / 2));
        ASSERT_LT(table.body_names.size(), 1000U);
    }
}

TEST(TraceTable, ReportsLineAndCauseOfErrors) {
    const std::string csv_prefix = "frame,body,x,y,w,h\n1,a,0,0,1,1\n";
    for (const auto& [csv, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {"", "line 1: the file is empty"},
             {"1,a,0,0,1,1\n", "line 1: missing header"},
             {"title\nframe,body,x,y,w\n", "line 2: missing column h"},
             {"frame,body,x,y,r,dx\n", "line 1: missing column dy"},
             {"frame,body,x,y,r,X\n", "line 1: duplicate column x"},
             {"frame,body,x,y,r\n", "line 1: the header is followed by no rows"},
             {csv_prefix + "2,a,left,0,1,1\n", "line 3: x is \"left\""},
             {csv_prefix + "2,a,0,,1,1\n", "line 3: y is \"\""},
             {csv_prefix + "2.5,a,0,0,1,1\n", "line 3: frame is \"2.5\""},
             {csv_prefix + "2,a,1,5,0,1,1\n", "line 3: the row has 7 fields but the header has 6"},
             {csv_prefix + "2,a,\"1,234\",0,1,1\n", "line 3: x is \"1,234\""},
             {csv_prefix + "2,\"a,0,0,1,1\n", "line 3: unclosed quote"},
             {csv_prefix + "2,a,0,0,-1,1\n", "line 3: "},

             {csv_prefix + "1,a,5,0,1,1\n",
              "line 3: \"a\" already has a row for frame 1, on line 2"},
             {"frame;body;x;y;r\n1;a;1.234;0,5;1\n", "line 2: y is \"0,5\"; the table mixes"},
         }) {
        EXPECT_TRUE(parse_and_format(csv).starts_with(std::string("t.csv: ") + message))
            << parse_and_format(csv);
    }
}

} // namespace
} // namespace choque::io
