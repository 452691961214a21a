#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "diffcore/renames.hpp"
#include "diffcore/tree_diff.hpp"

namespace fossick {

struct RenameSource {
  std::string path;
  Entry entry;
  bool is_copy = false;  // The file is still there.
  uint32_t similarity_percent = 0;
};

// Finds the file that an added file was renamed from, as blame does: every deleted file is a
// candidate, and other added files are ignored. Caches its answers, and resumes after a timeout.
class RenameSources {
 public:
  // With `finds_copies`, every file of the older tree is a candidate, as for `git log --follow`.
  explicit RenameSources(bool finds_copies = false) : finds_copies_(finds_copies) {}

  Result<std::optional<RenameSource>> find(ObjectReader& reader, const TreePair& trees,
                                           const RenameCandidate& added);

 private:
  struct Question {
    ObjectId before;
    ObjectId after;
    std::string path;

    friend bool operator==(const Question&, const Question&) = default;
    friend bool operator<(const Question& a, const Question& b) {
      return std::tie(a.before, a.after, a.path) < std::tie(b.before, b.after, b.path);
    }
  };
  struct Search {
    explicit Search(Question asked);

    const Question question;
    const PathSet everything;
    TreeDiff diff;
    std::vector<RenameSource> sources;
    std::optional<RenameSearch> renames;
  };

  static Status add_kept_files(ObjectReader& reader, Search& search, const Entry& added);

  bool finds_copies_;
  std::map<Question, std::optional<RenameSource>> answers_;
  std::unique_ptr<Search> search_;
};

}  // namespace fossick
