#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    return choque::fuzz::exercise(bytes, size, "tiled/fuzz.tmx");
}
