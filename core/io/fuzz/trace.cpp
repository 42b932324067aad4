#include <choque/io/trace_validation.hpp>

// Invalid input may throw Error, and must not crash.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace choque;
    static const io::Scene level = io::load_scene(CHOQUE_IO_DATA "/trace/level.json");
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    (void)io::is_trace_table(text);
    try {
        const io::TraceTable table = io::parse_trace_table(text, "fuzz.csv");
        io::TraceValidator validator(level, {}, [](std::span<const io::ValidatedRow> frame) {
            for (const io::ValidatedRow& result : frame) {
                if (result.fault) {
                    (void)io::format_fault_json(result, "body");
                }
            }
        });
        validator.add_rows(table);
        validator.flush_frame();
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
