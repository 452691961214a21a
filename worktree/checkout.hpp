#pragma once

#include "base/platform/folder.hpp"
#include "odb/repository.hpp"

namespace fossick {

// Opens a checkout's folders one segment at a time, so that no link is ever followed. It keeps the
// last one open, with those above it. Not thread-safe.
class FolderOpener {
 public:
  // `root` is borrowed.
  explicit FolderOpener(const std::string& root) : root_(root) {}

  // `path` is empty or ends in a slash. The folder lasts until the next call. Null if there is
  // none.
  Result<const Folder*> open(std::string_view path);

  Result<FileStamp> stamp(std::string_view path);
  // A regular file's content as it was at one moment. Fails with kMissing for all but such a file,
  // and with kChanged if it keeps changing.
  Result<std::string> read(std::string_view path, size_t max_bytes);

 private:
  const std::string& root_;
  std::string path_;
  std::vector<Folder> open_;
};

// The system's settings and the user's.
Result<Config> read_users_config(bool with_system = true, bool with_user = true);

// The system's, the user's and the repository's settings, with the user's own files of rules.
struct CheckoutSettings {
  Config config;
  std::string excludes_path;  // Of the user's file.
  std::string users_excludes;
  std::string own_excludes;  // info/exclude
  std::string attributes;    // The user's file.
  std::string overriding_attributes;
  bool ignores_case = false;

  static Result<CheckoutSettings> read(const Repository& repository);
};

}  // namespace fossick
