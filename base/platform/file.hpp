// Access to files. FileBytes and read_without_link() refuse all but regular files, without
// blocking. Errors are kMissing, kIo, kCorrupt for the wrong kind of file, or kInvalid past a size
// limit. Messages hold no path, so that the caller decides what to reveal.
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

// If set, it is called before most system calls on a path or a folder. A result other than 0 makes
// that system call fail with that errno.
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
// As open_for_reading(), for an absolute path. Fails if any part of it is a symbolic link.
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

// Reads a regular file that others may be rewriting, so never maps it. Refuses a symbolic link.
Result<std::string> read_without_link(const std::string& path, size_t max_bytes);

// The names in a folder, sorted. A folder that does not exist gives an empty list.
Result<std::vector<std::string>> list_directory(Result<Descriptor> folder);

struct FileStatus {
  enum class Kind : uint8_t { kAbsent, kFolder, kLink, kOther };

  Kind kind = Kind::kAbsent;
  int64_t modified_ns = 0;

  bool exists() const { return kind != Kind::kAbsent; }
  bool is_folder() const { return kind == Kind::kFolder; }
};

// file_status() follows a symbolic link at `path`, and link_status() does not.
Result<FileStatus> file_status(const std::string& path);
Result<FileStatus> link_status(const std::string& path);

// The target of the symbolic link at `path`, or nullopt if no link can be read there.
std::optional<std::string> link_target(const std::string& path);

// The absolute path without links, `.` or `..`. A relative `path` starts at `base`.
Result<std::string> real_path(std::string_view path, std::string_view base = ".");

// True if `path` is `folder` or lies beneath it. Neither ends in a slash, unless it is the root.
bool is_within(std::string_view path, std::string_view folder);

// Both retry after a signal, and wait even on a non-blocking descriptor. read_some() returns 0 at
// the end of the input. write_all() fails with kMissing if a pipe's reader has gone.
Result<size_t> read_some(int descriptor, std::span<char> buffer);
Status write_all(int descriptor, std::string_view bytes);

bool is_terminal(int descriptor);
// Absent unless it is a terminal.
std::optional<size_t> terminal_columns(int descriptor);

// Creates a folder and those above it, for their owner alone.
Status make_folders(const std::string& path);
// Writes a file for its owner alone, under another name at first, so that it appears whole or not
// at all.
Status write_new_file(const std::string& path, std::string_view bytes);
inline constexpr std::string_view kPartialFileEnding = ".partial";
Status remove_file(const std::string& path);

// One of the few files that Fossick writes. It works in a confined process, once it is open.
class WritableFile {
 public:
  // Both create a missing file, for its owner alone. open_for_appending() accepts a pipe or device.
  // open_in_folder() creates the folder too, and falls back to read-only if it cannot write.
  static Result<WritableFile> open_for_appending(const std::string& path);
  static Result<WritableFile> open_in_folder(const std::string& folder, std::string_view name);

  // Runs `action` under an exclusive advisory lock on the file, which other processes wait for.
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
