// Read-only access to files. Anything but a regular file is refused without blocking on it.
// Errors are kMissing, kIo, or kCorrupt for the wrong kind of file. They hold no path, so that the
// caller decides what may be said.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// Owns an open file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

// Opens a file or a folder, without blocking on a FIFO.
Result<Descriptor> open_for_reading(const std::string& path);
// The same for an absolute path, but fails if any part of it is a symbolic link.
Result<Descriptor> open_without_links(std::string_view path);

// A whole file in memory. It holds no descriptor, and outlives the file's deletion.
class FileBytes {
 public:
  // Maps a large file, and reads a small one, which is quicker.
  static Result<FileBytes> of(const Descriptor& file);
  static Result<FileBytes> open(const std::string& path) { return of(TRY(open_for_reading(path))); }

  std::string_view view() const { return {data_.get(), size_}; }

 private:
  std::shared_ptr<const char> data_;
  size_t size_ = 0;
};

// Reads a file that a user names, which may be a pipe, to its end. Fails past `max_bytes`.
Result<std::string> read_stream(int descriptor, size_t max_bytes);
Result<std::string> read_stream(const std::string& path, size_t max_bytes);

// Reads a regular file that others may be rewriting, and so maps nothing. Refuses a symbolic link.
Result<std::string> read_without_link(const std::string& path, size_t max_bytes);

// The names in a folder, sorted. One that does not exist has none.
Result<std::vector<std::string>> list_directory(Result<Descriptor> folder);

struct FileStatus {
  enum class Kind : uint8_t { kAbsent, kFolder, kLink, kOther };

  Kind kind = Kind::kAbsent;
  int64_t modified_ns = 0;

  bool exists() const { return kind != Kind::kAbsent; }
  bool is_folder() const { return kind == Kind::kFolder; }
};

// The first follows a symbolic link at `path`, and the second does not.
Result<FileStatus> file_status(const std::string& path);
Result<FileStatus> link_status(const std::string& path);

// What the symbolic link at `path` says, if there is one.
std::optional<std::string> link_target(const std::string& path);

// The absolute path without links, `.` or `..`. A relative `path` starts at `base`.
Result<std::string> real_path(std::string_view path, std::string_view base = ".");

// True if `path` is `folder` or lies beneath it. Neither ends in a slash, unless it is the root.
bool is_within(std::string_view path, std::string_view folder);

// As read(2), but waits through signals, and also if the descriptor does not block.
ssize_t read_some(int descriptor, std::span<char> buffer);

// Writes all of `bytes`. On failure, errno has the cause.
bool write_all(int descriptor, std::string_view bytes);

// Appends all of `bytes`, or nothing if the file can be cut back. Processes take turns.
Status append_whole(const Descriptor& file, std::string_view bytes);

// Describes errno.
Error last_system_error();

}  // namespace fossick
