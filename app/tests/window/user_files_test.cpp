#include "document/user_files/recent_files.hpp"
#include "document/user_files/recovery.hpp"
#include "tests/harness/process.hpp"

#include <gtest/gtest.h>

namespace choque::test {
namespace {

TEST(UserFiles, RecentFilesAreUniqueAndMostRecentFirst) {
    const TemporaryDirectory temp_directory;
    model::RecentFiles recent_files(temp_directory / "state");
    for (int i = 0; i < 12; ++i) {
        recent_files.add_path(temp_directory / ("é " + std::to_string(i)));
    }
    recent_files.add_path(temp_directory / "é 5");
    const model::RecentFiles reloaded_files(temp_directory / "state");
    ASSERT_EQ(reloaded_files.get_paths().size(), 10U);
    EXPECT_EQ(reloaded_files.get_paths()[0], temp_directory / "é 5");
    EXPECT_EQ(reloaded_files.get_paths()[1], temp_directory / "é 11");
    EXPECT_EQ(reloaded_files.get_paths()[9], temp_directory / "é 2");
}

TEST(UserFiles, BackupIsAbandonedOnlyAfterOwnerIsDestroyed) {
    const TemporaryDirectory temp_directory;
    auto recovery = std::make_unique<model::BackupWriter>(temp_directory.get_path());
    recovery->start_backup({.title = "work"}, "/levels/one.json");
    ASSERT_TRUE(wait_until([&] { return !recovery->is_writing(); }));
    EXPECT_EQ(model::Backup::find_orphaned_backup(temp_directory.get_path()), nullptr);

    recovery.reset();
    const auto abandoned_backup = model::Backup::find_orphaned_backup(temp_directory.get_path());
    ASSERT_NE(abandoned_backup, nullptr);
    EXPECT_EQ(abandoned_backup->load_scene().title, "work");
    EXPECT_EQ(abandoned_backup->read_original_path(), "/levels/one.json");
    abandoned_backup->remove_directory();
    EXPECT_TRUE(std::filesystem::is_empty(temp_directory.get_path()));
}

} // namespace
} // namespace choque::test
