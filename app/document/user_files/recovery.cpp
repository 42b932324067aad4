#include "document/user_files/recovery.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <random>

namespace choque::model {
namespace {

constexpr const char* backup_file_name = "scene.json";
constexpr const char* origin_file_name = "origin.txt";

} // namespace

Backup::Backup(std::filesystem::path directory)
    : directory_(std::move(directory)), lock_(std::make_unique<FileLock>(directory_ / "lock")) {}

std::unique_ptr<Backup> Backup::create_backup(const std::filesystem::path& root_directory) {
    std::random_device random_device;
    const std::filesystem::path directory =
        root_directory / std::format("{:08x}{:08x}", random_device(), random_device());
    std::filesystem::create_directories(directory);
    return std::make_unique<Backup>(directory);
}

std::unique_ptr<Backup> Backup::find_orphaned_backup(const std::filesystem::path& root_directory) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> directories;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(root_directory, error)) {
        const auto write_time =
            std::filesystem::last_write_time(entry.path() / backup_file_name, error);
        if (!error) {
            directories.emplace_back(write_time, entry.path());
        }
    }
    std::sort(directories.rbegin(), directories.rend());
    for (const auto& [write_time, directory] : directories) {
        if (auto backup = std::make_unique<Backup>(directory); backup->lock_->is_locked()) {
            return backup;
        }
    }
    return nullptr;
}

void Backup::write_scene(const io::Scene& scene, const std::filesystem::path& original_path) const {
    io::write_file(directory_ / origin_file_name, io::path_to_utf8(original_path));
    io::write_file(directory_ / backup_file_name, io::serialize_scene(scene));
}

io::Scene Backup::load_scene() const { return io::load_scene(directory_ / backup_file_name); }

std::filesystem::path Backup::read_original_path() const {
    std::error_code error;
    const std::filesystem::path file = directory_ / origin_file_name;
    return std::filesystem::is_regular_file(file, error) ? io::utf8_to_path(io::read_file(file))
                                                         : std::filesystem::path();
}

void Backup::remove_directory() {
    lock_.reset();
    std::error_code ignored_error;
    std::filesystem::remove_all(directory_, ignored_error);
}

bool BackupWriter::is_writing() {
    if (pending_write_.valid() &&
        pending_write_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        pending_write_.get();
    }
    return pending_write_.valid();
}

void BackupWriter::start_backup(io::Scene scene, std::filesystem::path original_path) {
    if (root_directory_.empty()) {
        return;
    }
    pending_write_ = {}; // Blocks until the write in progress finishes.
    if (!backup_) {
        backup_ = Backup::create_backup(root_directory_);
    }
    pending_write_ =
        std::async(std::launch::async, [backup = backup_.get(), scene = std::move(scene),
                                        original_path = std::move(original_path)] {
            backup->write_scene(scene, original_path);
        });
}

void BackupWriter::adopt_backup(std::unique_ptr<Backup> backup) {
    clear();
    backup_ = std::move(backup);
}

void BackupWriter::clear() {
    pending_write_ = {};
    if (backup_) {
        backup_->remove_directory();
        backup_.reset();
    }
}

} // namespace choque::model
