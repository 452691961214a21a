#include "base/platform/folder.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <ctime>

#include "base/bytes.hpp"
#include "base/platform/linux/system_calls.hpp"

namespace fossick {
namespace {

// A segment with its NUL. A longer one stays too long, so that the system call fails.
class Name {
 public:
  // NOLINTNEXTLINE(*-member-init): only what is copied is read.
  explicit Name(std::string_view name) { bytes_[name.copy(bytes_.data(), NAME_MAX + 1)] = '\0'; }
  const char* get() const { return bytes_.data(); }

 private:
  std::array<char, NAME_MAX + 2> bytes_;
};

int64_t nanoseconds_of(const timespec& time) {
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 +
                              static_cast<uint64_t>(time.tv_nsec));
}

FileKind kind_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return FileKind::kFile;
  if (S_ISDIR(mode)) return FileKind::kFolder;
  return S_ISLNK(mode) ? FileKind::kLink : FileKind::kSpecial;
}

FileStamp stamp_from(const struct stat& status) {
  return {kind_of_mode(status.st_mode),          (status.st_mode & S_IXUSR) != 0,
          static_cast<uint64_t>(status.st_size), status.st_ino,
          nanoseconds_of(status.st_mtim),        nanoseconds_of(status.st_ctim)};
}

}  // namespace

Result<FileStamp> stamp_of(const Descriptor& file) {
  struct stat status{};
  if (fstat(file.number(), &status) != 0) return last_system_error();
  return stamp_from(status);
}

int64_t wall_clock_ns() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return nanoseconds_of(now);
}

Result<Folder> Folder::open(const std::string& path) {
  return Folder(TRY(open_at(AT_FDCWD, path.c_str(), kReading | O_DIRECTORY)));
}

Result<Folder> Folder::folder(std::string_view name) const {
  return Folder(
      TRY(open_at(descriptor_.number(), Name(name).get(), kReading | O_DIRECTORY | O_NOFOLLOW)));
}

Result<Descriptor> Folder::file(std::string_view name) const {
  Descriptor file(has_injected_fault()
                      ? -1
                      : openat(descriptor_.number(), Name(name).get(), kReading | O_NOFOLLOW));
  if (file.number() >= 0) return file;
  return errno == ELOOP ? missing("it is a symbolic link") : last_system_error();
}

Result<std::string> Folder::link_target(std::string_view name) const {
  std::array<char, PATH_MAX> target{};
  const ssize_t size =
      readlinkat(descriptor_.number(), Name(name).get(), target.data(), target.size());
  if (size < 0) return errno == EINVAL ? missing("it is no symbolic link") : last_system_error();
  return std::string(target.data(), static_cast<size_t>(size));
}

Result<FileStamp> Folder::stamp(std::string_view name) const {
  struct stat status{};
  if (!has_injected_fault() &&
      fstatat(descriptor_.number(), Name(name).get(), &status, AT_SYMLINK_NOFOLLOW) == 0)
    return stamp_from(status);
  Error error = last_system_error();
  if (error.kind() == ErrorKind::kMissing) return FileStamp();
  return error;
}

// Unlike readdir(), this needs no descriptor and no buffer of its own.
Status Folder::list(FunctionRef<void(std::string_view, FileKind)> visit) const {
  alignas(dirent64) std::array<char, 32 * kKiB> buffer;  // NOLINT(*-member-init): it is filled.
  lseek(descriptor_.number(), 0, SEEK_SET);
  while (true) {
    const auto size = has_injected_fault() ? -1
                                           : syscall(SYS_getdents64, descriptor_.number(),
                                                     buffer.data(), buffer.size());
    if (size <= 0) return size == 0 || errno == ENOENT ? Status() : last_system_error();
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(at);
      const std::string_view name = at + offsetof(dirent64, d_name);
      if (name != "." && name != "..")
        visit(name, entry->d_type == DT_UNKNOWN ? TRY(stamp(name)).kind
                                                : kind_of_mode(DTTOIF(mode_t{entry->d_type})));
      at += entry->d_reclen;
    }
  }
}

}  // namespace fossick
