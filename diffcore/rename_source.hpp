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
};

// Finds the file that an added file was renamed from, as blame does: every deleted file is a
// candidate, and other added files are ignored. Caches its answers, and resumes after a timeout.
class RenameSources {
 public:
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
    std::vector<RenameSource> deleted;
    std::optional<RenameSearch> renames;
  };

  std::map<Question, std::optional<RenameSource>> answers_;
  std::unique_ptr<Search> search_;
};

}  // namespace fossick
