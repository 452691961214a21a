#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/platform/file.hpp"

namespace fossick {

// Opens files without letting a symbolic link lead outside the folders that the host allows. If the
// host names no folders, every link is followed. Cheap to copy. Thread-safe.
class AllowedRoots {
 public:
  static Result<AllowedRoots> of(std::span<const std::string> folders);

  // True if `real_path` lies in one of the folders. Always false if there are none.
  bool contains(std::string_view real_path) const;

  // As real_path(), but fails with kIo if the result is not allowed.
  Result<std::string> resolve(std::string_view path, std::string_view base = ".") const;

  // read() and list() take an absolute path. Only a path with a link in it is checked.
  Result<FileBytes> read(const std::string& path) const { return FileBytes::of(TRY(open(path))); }
  Result<std::vector<std::string>> list(const std::string& path) const {
    return list_directory(open(path));
  }
  // A file that does not exist reads as empty. An error begins with `name`.
  Result<FileBytes> read_optional(std::string_view folder, std::string_view name) const;

 private:
  Result<Descriptor> open(const std::string& path) const;

  std::shared_ptr<const std::vector<std::string>> roots_;  // Null if there are none.
};

}  // namespace fossick
