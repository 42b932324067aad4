#include "level_harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    return choque::fuzz::fuzz_level_parser(bytes, size, "ldtk/fuzz.ldtk");
}
