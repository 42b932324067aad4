#include <choque/error.hpp>
#include <choque/io/recording.hpp>

// Throwing Error is valid, both when opening and on any frame.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace choque;
    try {
        World world;
        io::Replay replay({{reinterpret_cast<const char*>(bytes), size}, "fuzz.choque"}, world);
        while (!replay.is_finished()) {
            replay.play_frame(world);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
