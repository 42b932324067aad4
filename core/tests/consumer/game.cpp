#include "support/golden_hashes.hpp"

#include <cstdio>

int main() {
    const choque::testing::Hashes hashes = choque::testing::compute_long_run_hashes();
    for (const std::uint64_t hash : hashes) {
        std::printf("%llx\n", static_cast<unsigned long long>(hash));
    }
    return hashes == choque::testing::golden_hashes ? 0 : 1;
}
