#include "base/platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include "base/bytes.hpp"
#include "base/scope_exit.hpp"

namespace fossick {
namespace {

// After a failed read or write: waits until another try makes sense, if one does.
bool await_retry(int descriptor, int16_t events) {
  pollfd awaited{descriptor, events, 0};
  return errno == EINTR || (errno == EAGAIN && (poll(&awaited, 1, -1) >= 0 || errno == EINTR));
}

constexpr int kReading = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

Result<Descriptor> open_at(int folder, const char* name, int flags) {
  Descriptor file(openat(folder, name, flags));
  if (file.number() < 0) return last_system_error();
  return file;
}

Result<FileStatus> status_of(const std::string& path, int flags) {
  struct stat status{};
  if (fstatat(AT_FDCWD, path.c_str(), &status, flags) != 0) {
    Error error = last_system_error();
    if (error.kind() == ErrorKind::kMissing) return FileStatus();
    return error;
  }
  using enum FileStatus::Kind;
  const uint64_t modified = static_cast<uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 +
                            static_cast<uint64_t>(status.st_mtim.tv_nsec);
  return FileStatus{S_ISDIR(status.st_mode)   ? kFolder
                    : S_ISLNK(status.st_mode) ? kLink
                                              : kOther,
                    static_cast<int64_t>(modified)};
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Error last_system_error() {
  const int code = errno;
  const bool absent = code == ENOENT || code == ENOTDIR || code == ENAMETOOLONG;
  return Error(absent ? ErrorKind::kMissing : ErrorKind::kIo,
               lower_case(std::generic_category().message(code)));
}

Result<Descriptor> open_for_reading(const std::string& path) {
  return open_at(AT_FDCWD, path.c_str(), kReading);
}

Result<Descriptor> open_without_links(std::string_view path) {
  constexpr int kPassing = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  Descriptor at = TRY(open_at(AT_FDCWD, "/", kPassing));
  while (!(path = trim_start(path, "/")).empty()) {
    const std::string name(take_until(path, '/'));
    at = TRY(open_at(at.number(), name.c_str(), path.empty() ? kReading | O_NOFOLLOW : kPassing));
  }
  return at;
}

Result<FileBytes> FileBytes::of(const Descriptor& file) {
  constexpr size_t kMapFromBytes = 64 * kKiB;
  struct stat status{};
  if (fstat(file.number(), &status) != 0) return last_system_error();
  if (S_ISDIR(status.st_mode)) return missing("it is a directory");
  if (!S_ISREG(status.st_mode)) return corrupt("it is not a regular file");

  const auto size = static_cast<size_t>(status.st_size);
  FileBytes bytes;
  if (size >= kMapFromBytes) {
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (mapping == MAP_FAILED) return last_system_error();
    bytes.data_.reset(static_cast<char*>(mapping), [size](char* start) { munmap(start, size); });
    bytes.size_ = size;
    return bytes;
  }
  const std::shared_ptr<char[]> buffer(new char[size]);
  while (bytes.size_ < size) {
    const ssize_t count =
        read_some(file.number(), {buffer.get() + bytes.size_, size - bytes.size_});
    if (count == 0) break;
    if (count < 0) return last_system_error();
    bytes.size_ += static_cast<size_t>(count);
  }
  bytes.data_ = {buffer, buffer.get()};
  return bytes;
}

Result<std::string> read_stream(int descriptor, size_t max_bytes) {
  std::string text;
  std::array<char, 16 * kKiB> chunk{};
  while (text.size() <= max_bytes) {
    const ssize_t count = read_some(descriptor, chunk);
    if (count < 0) return last_system_error();
    if (count == 0) return text;
    text.append(chunk.data(), static_cast<size_t>(count));
  }
  return invalid("the input is longer than ", max_bytes, " bytes");
}

Result<std::string> read_stream(const std::string& path, size_t max_bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  if (file.number() < 0) return last_system_error();
  return read_stream(file.number(), max_bytes);
}

Result<std::string> read_without_link(const std::string& path, size_t max_bytes) {
  const Descriptor file(::open(path.c_str(), kReading | O_NOFOLLOW));
  if (file.number() < 0 && errno == ELOOP)
    return corrupt("it is a symbolic link, which is not followed");
  struct stat status{};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) return last_system_error();
  if (!S_ISREG(status.st_mode)) return corrupt("it is not a regular file");
  return read_stream(file.number(), max_bytes);
}

Result<std::vector<std::string>> list_directory(Result<Descriptor> folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(
      folder.ok() ? fdopendir(folder->number()) : nullptr, closedir);
  std::vector<std::string> names;
  if (!directory) {
    Error error = folder.ok() ? last_system_error() : folder.error();
    if (error.kind() == ErrorKind::kMissing) return names;
    return error;
  }
  folder->release();
  // Only errno tells a failure from the end of the list.
  for (const dirent* entry = nullptr; errno = 0, (entry = readdir(directory.get())) != nullptr;) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  if (errno != 0) return last_system_error();
  std::ranges::sort(names);
  return names;
}

Result<FileStatus> file_status(const std::string& path) { return status_of(path, 0); }

Result<FileStatus> link_status(const std::string& path) {
  return status_of(path, AT_SYMLINK_NOFOLLOW);
}

std::optional<std::string> link_target(const std::string& path) {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = readlink(path.c_str(), target.data(), target.size());
  if (size < 0) return std::nullopt;
  return std::string(target.data(), static_cast<size_t>(size));
}

Result<std::string> real_path(std::string_view path, std::string_view base) {
  const std::string joined = path.starts_with('/') ? std::string(path) : concat(base, '/', path);
  std::array<char, PATH_MAX> resolved{};
  if (realpath(joined.c_str(), resolved.data()) == nullptr) return last_system_error();
  return std::string(resolved.data());
}

bool is_within(std::string_view path, std::string_view folder) {
  return skip_prefix(path, folder) && (path.empty() || path.front() == '/' || folder == "/");
}

ssize_t read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count >= 0 || !await_retry(descriptor, POLLIN)) return count;
  }
}

Status append_whole(const Descriptor& file, std::string_view bytes) {
  flock(file.number(), LOCK_EX);
  const ScopeExit unlock([&file] { flock(file.number(), LOCK_UN); });
  const off_t size = lseek(file.number(), 0, SEEK_END);
  if (write_all(file.number(), bytes)) return {};
  Error error = last_system_error();
  if (size >= 0) std::ignore = ftruncate(file.number(), size);
  return error;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && !await_retry(descriptor, POLLOUT)) return false;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace fossick
