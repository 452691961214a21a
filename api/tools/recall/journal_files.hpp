// Finds and reads the files of a journal. None is ever written, and no link is followed.
#pragma once

#include <string>
#include <vector>

#include "api/tools/recall/journal_parser.hpp"
#include "base/result.hpp"
#include "odb/layout.hpp"

namespace fossick {

inline constexpr std::string_view kJournalName = "history.md";

// What some journal files held at one moment. Equal ones have the same entries.
class JournalFiles {
 public:
  // Files that pass `max_bytes` together are not read.
  explicit JournalFiles(size_t max_bytes) : bytes_left_(max_bytes) {}

  // A file that is absent adds nothing. One that cannot be read sets last_error().
  void add_own(const std::string& folder, std::string_view name);
  void add_own_text(std::string text) { files_.push_back({std::move(text)}); }
  // Adds the archives: history/YYYY-MM.md, and files left by a rotation. Call it before adding the
  // journal itself.
  void add_archives(const std::string& folder);
  // Adds the entries that other machines have put in `library` for the origin of `repository`.
  void add_library(const std::string& library, const Layout& repository);

  // Newest first. With a library, each id occurs once: the checkout's own, or else the latest.
  std::vector<JournalEntry> entries() const;

  // Why a file could not be read. The file is named relative to the folder that was added.
  const std::optional<std::string>& last_error() const { return last_error_; }

  bool operator==(const JournalFiles&) const = default;

 private:
  struct File {
    std::string text;
    std::optional<std::string> machine;

    bool operator==(const File&) const = default;
  };

  std::string read(const std::string& folder, std::string_view name);
  std::vector<std::string> list(const std::string& folder, std::string_view name);

  std::vector<File> files_;
  size_t bytes_left_;
  bool merges_by_id_ = false;
  std::optional<std::string> last_error_;
};

// A remote's URL as host/owner/repo: in lower case, without scheme, user, port or `.git`.
std::string normalise_origin(std::string_view url);

}  // namespace fossick
