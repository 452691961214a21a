#include "base/platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "base/bytes.hpp"
#include "base/platform/linux/system_calls.hpp"
#include "base/scope_exit.hpp"

namespace fossick {
namespace {

// After a failed read or write, waits until the descriptor is ready. False if no retry can help.
bool await_retry(int descriptor, int16_t events) {
  pollfd awaited{descriptor, events, 0};
  return errno == EINTR || (errno == EAGAIN && (poll(&awaited, 1, -1) >= 0 || errno == EINTR));
}

Result<FileStatus> status_of(const std::string& path, int flags) {
  struct stat status{};
  if (has_injected_fault() || fstatat(AT_FDCWD, path.c_str(), &status, flags) != 0) {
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
    const size_t count =
        TRY(read_some(file.number(), {buffer.get() + bytes.size_, size - bytes.size_}));
    if (count == 0) break;
    bytes.size_ += count;
  }
  bytes.data_ = {buffer, buffer.get()};
  return bytes;
}

Result<std::string> read_stream(int descriptor, size_t max_bytes) {
  std::string text;
  std::array<char, 16 * kKiB> chunk{};
  while (text.size() <= max_bytes) {
    const size_t count = TRY(read_some(descriptor, chunk));
    if (count == 0) return text;
    text.append(chunk.data(), count);
  }
  return invalid("the input is longer than ", max_bytes, " bytes");
}

Result<std::string> read_stream(const std::string& path, size_t max_bytes) {
  const Descriptor file = TRY(open_at(AT_FDCWD, path.c_str(), kReading & ~O_NONBLOCK));
  return read_stream(file.number(), max_bytes);
}

Result<std::string> read_without_link(const std::string& path, size_t max_bytes) {
  if (has_injected_fault()) return last_system_error();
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
  if (errno != 0 || has_injected_fault()) return last_system_error();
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
  if (has_injected_fault() || realpath(joined.c_str(), resolved.data()) == nullptr)
    return last_system_error();
  return std::string(resolved.data());
}

bool is_within(std::string_view path, std::string_view folder) {
  return skip_prefix(path, folder) && (path.empty() || path.front() == '/' || folder == "/");
}

Result<size_t> read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<size_t>(count);
    if (!await_retry(descriptor, POLLIN)) return last_system_error();
  }
}

Status write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && !await_retry(descriptor, POLLOUT)) return last_system_error();
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return {};
}

std::optional<size_t> terminal_columns(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

Status make_folders(const std::string& path) {
  for (size_t end = path.find('/', 1); end != kNotFound; end = path.find('/', end + 1))
    mkdir(path.substr(0, end).c_str(), 0700);
  if (mkdir(path.c_str(), 0700) == 0) return {};
  const Error failure = last_system_error();
  return TRY(file_status(path)).is_folder() ? Status() : failure;
}

Status write_new_file(const std::string& path, std::string_view bytes) {
  const std::string partial = concat(path, '.', getpid(), kPartialFileEnding);
  const Descriptor file =
      TRY(open_at(AT_FDCWD, partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC));
  Status status = write_all(file.number(), bytes);
  if (status.ok() && renameat(AT_FDCWD, partial.c_str(), AT_FDCWD, path.c_str()) != 0)
    status = last_system_error();
  if (!status.ok()) std::ignore = remove_file(partial);
  return status;
}

Status remove_file(const std::string& path) {
  return unlinkat(AT_FDCWD, path.c_str(), 0) == 0 ? Status() : last_system_error();
}

Result<WritableFile> WritableFile::open_for_appending(const std::string& path) {
  return WritableFile(
      TRY(open_at(AT_FDCWD, path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC)));
}

Result<WritableFile> WritableFile::open_in_folder(const std::string& folder,
                                                  std::string_view name) {
  constexpr int kFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  std::ignore = make_folders(folder);  // If this fails, opening the file reports why.
  const std::string path = concat(folder, '/', name);
  Result<Descriptor> writable = open_at(AT_FDCWD, path.c_str(), kFlags | O_RDWR | O_CREAT);
  if (writable.ok()) return WritableFile(writable.take());
  Result<Descriptor> readable = open_at(AT_FDCWD, path.c_str(), kFlags | O_RDONLY);
  if (readable.ok()) return WritableFile(readable.take());
  return writable.error();
}

Status WritableFile::while_locked(FunctionRef<Status()> action) const {
  // A file system without locks is no reason to refuse.
  while (flock(file_.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  const ScopeExit unlock([this] { flock(file_.number(), LOCK_UN); });
  return action();
}

Result<size_t> WritableFile::size() const {
  const off_t size = lseek(file_.number(), 0, SEEK_END);
  if (size < 0) return last_system_error();
  return static_cast<size_t>(size);
}

Result<std::string_view> WritableFile::read_at(size_t offset, std::span<char> buffer) const {
  const ssize_t count =
      pread(file_.number(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
  if (count < 0) return last_system_error();
  return std::string_view(buffer.data(), static_cast<size_t>(count));
}

Status WritableFile::write_at(size_t offset, std::string_view bytes) const {
  if (lseek(file_.number(), static_cast<off_t>(offset), SEEK_SET) < 0) return last_system_error();
  return append(bytes);
}

Status WritableFile::truncate(size_t size) const {
  return ftruncate(file_.number(), static_cast<off_t>(size)) == 0 ? Status() : last_system_error();
}

}  // namespace fossick
