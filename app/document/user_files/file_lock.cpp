#include "document/user_files/file_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace choque::model {

FileLock::FileLock(const std::filesystem::path& path) {
#ifdef _WIN32
    _wsopen_s(&descriptor_, path.c_str(), _O_CREAT | _O_RDWR, _SH_DENYRW, _S_IREAD | _S_IWRITE);
#else
    descriptor_ = ::open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (is_locked() && ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        ::close(descriptor_);
        descriptor_ = -1;
    }
#endif
}

FileLock::~FileLock() {
    if (is_locked()) {
        ::close(descriptor_);
    }
}

} // namespace choque::model
