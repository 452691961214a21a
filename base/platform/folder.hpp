#pragma once

#include "base/platform/file.hpp"

namespace fossick {

enum class FileKind : uint8_t { kAbsent, kFile, kFolder, kLink, kSpecial };

// What tells, without reading a file, that it is as it was.
struct FileStamp {
  FileKind kind = FileKind::kAbsent;
  bool is_executable = false;
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

Result<FileStamp> stamp_of(const Descriptor& file);
// The time by which files are stamped.
int64_t wall_clock_ns();

// An open folder that others may be changing. Nothing here follows a symbolic link, or blocks on a
// FIFO. A name is one segment.
class Folder {
 public:
  static Result<Folder> open(const std::string& path);

  // Fails with kMissing if that is no folder.
  Result<Folder> folder(std::string_view name) const;
  // Fails with kMissing if there is nothing, or a link.
  Result<Descriptor> file(std::string_view name) const;
  Result<std::string> link_target(std::string_view name) const;
  Result<FileStamp> stamp(std::string_view name) const;

  // In no order. Only one thread may list at a time.
  Status list(FunctionRef<void(std::string_view name, FileKind)> visit) const;

 private:
  explicit Folder(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  Descriptor descriptor_;
};

}  // namespace fossick
