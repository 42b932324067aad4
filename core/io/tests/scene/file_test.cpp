#include "support/files.hpp"

#include <csignal>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace choque::test {
namespace {

namespace fs = std::filesystem;

TEST(Files, WriteReplacesContentAndLeavesNoTemporaryFile) {
    const TemporaryDirectory directory;
    directory.write_file("niveau é.json", "a long first version");
    EXPECT_EQ(io::read_file(directory.write_file("niveau é.json", "short")), "short");
    EXPECT_EQ(std::distance(fs::directory_iterator(directory / ""), {}), 1);
}

#ifdef __linux__
// The system kills a process whose write exceeds RLIMIT_FSIZE.
TEST(FilesDeathTest, KillDuringWriteLeavesOldContentAndNoTemporaryFile) {
    const TemporaryDirectory directory;
    const fs::path path = directory.write_file("level.json", "old");
    const auto write_beyond_limit = [&] {
        const rlimit size_limit{4096, 4096};
        const rlimit no_core_dump{0, 0};
        setrlimit(RLIMIT_FSIZE, &size_limit);
        setrlimit(RLIMIT_CORE, &no_core_dump);
        std::signal(SIGXFSZ, SIG_DFL);
        io::write_file(path, std::string(10'000, 'x'));
    };
    EXPECT_EXIT(write_beyond_limit(), ::testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(io::read_file(path), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(directory / ""), {}), 1);
}
#endif

TEST(Files, WritePreservesSymlinksAndPermissions) {
    const TemporaryDirectory directory;
    const fs::perms owner_permissions = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(directory.write_file("real", "old"), owner_permissions);
    fs::create_symlink(directory / "real", directory / "link");
    directory.write_file("link", "new");
    EXPECT_EQ(io::read_file(directory / "real"), "new");
    EXPECT_EQ(fs::status(directory / "real").permissions(), owner_permissions);
}

TEST(Files, ErrorsReportPathAndPreserveContent) {
    const TemporaryDirectory directory;
    fs::permissions(directory.write_file("locked", "old"), fs::perms::owner_read);
    EXPECT_TRUE(
        contains_all(capture_error_message([&] { return directory.write_file("locked", "new"); }),
                     {"locked", "read-only"}));
    EXPECT_EQ(io::read_file(directory / "locked"), "old");
    EXPECT_TRUE(
        contains_all(capture_error_message([&] { return directory.write_file("no/such", ""); }),
                     {"such: cannot write"}));
    EXPECT_TRUE(
        contains_all(capture_error_message([&] { return io::read_file(directory / "gone"); }),
                     {"gone: cannot read"}));
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::read_file(directory / ""); }),
                             {"is a directory"}));
    fs::resize_file(directory.write_file("huge", ""), limits::max_file_bytes + 1);
    EXPECT_TRUE(
        contains_all(capture_error_message([&] { return io::read_file(directory / "huge"); }),
                     {"huge", "256 MB"}));
}

} // namespace
} // namespace choque::test
