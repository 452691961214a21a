// Access to files. Anything but a regular file is refused without blocking on it.
// Errors are kMissing, kIo, or kCorrupt for the wrong kind of file. They hold no path, so that the
// caller decides what may be said.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"

namespace fossick {

// While this is set, it is asked before each call on a path or a folder. Unless it returns 0, the
// call fails with that errno.
inline std::atomic<int (*)()> file_fault_for_testing = nullptr;

inline constexpr int kStandardInput = 0;
inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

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

// These wait through signals, and also if the descriptor does not block. The first returns 0 at the
// end of the input. The second fails with kMissing if the reader of a pipe has gone.
Result<size_t> read_some(int descriptor, std::span<char> buffer);
Status write_all(int descriptor, std::string_view bytes);

bool is_terminal(int descriptor);

// One of the few files that Fossick writes. It works in a confined process, once it is open.
class WritableFile {
 public:
  // These create the file if need be, for its owner alone. The first may open a pipe or a device.
  // The second creates the folder too, and opens a file that may not be written for reading only.
  static Result<WritableFile> open_for_appending(const std::string& path);
  static Result<WritableFile> open_in_folder(const std::string& folder, std::string_view name);

  // Runs `action` while no other process does so on this file.
  Status while_locked(FunctionRef<Status()> action) const;

  // Fails for a pipe.
  Result<size_t> size() const;
  Result<std::string_view> read_at(size_t offset, std::span<char> buffer) const;
  Status write_at(size_t offset, std::string_view bytes) const;
  Status append(std::string_view bytes) const { return write_all(file_.number(), bytes); }
  Status truncate(size_t size) const;

 private:
  explicit WritableFile(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

}  // namespace fossick
