#pragma once

#include "blame/copy_search.hpp"
#include "blame/file_versions.hpp"

namespace fossick {

// The commit that last changed a line. The paths last as long as the Blame.
struct Attribution {
  const Commit* commit = nullptr;
  const std::string* path = nullptr;
  // The first parent that has the file, and its path there. Or both are null.
  const Commit* previous = nullptr;
  const std::string* previous_path = nullptr;
  uint32_t line = 0;  // In that commit's version, from 0.
};

// `git blame` for some lines of one file, done only as far as lines are asked for.
//
// A *suspect* is a version of the file, with the lines that it may have introduced. Examining it
// passes to each parent the lines that the parent has too, and attributes the rest to its commit.
class Blame {
 public:
  struct Target {
    const Commit& commit;  // Must be loaded.
    std::string path;
    Entry file;   // Must be a regular file.
    Range lines;  // Within the file.
  };
  struct Settings {
    Whitespace whitespace = Whitespace::kSignificant;
    bool finds_moves = false;   // git's -M.
    bool finds_copies = false;  // git's -C, which includes -M.
    HashSet<ObjectId> ignored;  // These commits pass each changed line to one that is like it.
    CopySearch::Barred barred;
  };

  Blame(std::shared_ptr<CommitTable> table, const Target& target, Settings settings);

  // Fails only if interrupted, or if this line's own history cannot be read. No work is lost.
  Result<Attribution> attribute(ObjectReader& reader, uint32_t line);

  size_t memory() const;

 private:
  using Version = FileVersions::Version;

  struct Suspect : Version {
    uint32_t depth = 0;  // Steps from the target.

    // Newest first, so that lines that reach a version by different branches are examined together.
    friend bool operator<(const Suspect& a, const Suspect& b) {
      return std::tuple(b.commit->date(), a.commit->index(), a.track->number) <
             std::tuple(a.commit->date(), b.commit->index(), b.track->number);
    }
  };

  // The ways in which lines are passed on, in the order in which they are tried on all parents.
  enum class Way : uint8_t { kUnchanged, kAlike, kMoved, kCopied };

  // One suspect's examination, as far as it has come.
  struct Examination {
    Suspect suspect;
    std::vector<LineRun> runs;
    size_t passes = 0;
    std::unique_ptr<CopySearch> search;
    std::optional<Error> failure;
  };

  void add_suspect(Suspect suspect, std::vector<LineRun> runs);
  Result<std::vector<Version>> find_sources(ObjectReader& reader, const Version& version);
  Status examine(ObjectReader& reader, Examination& at);
  Status pass_on(ObjectReader& reader, Examination& at, Way way, const Version& source);
  Status pass_on_copies(ObjectReader& reader, Examination& at, Way way, const Version& source);
  Status report_unreadable(uint32_t line);

  const Settings settings_;
  const Range lines_;
  const ObjectId target_blob_;
  std::optional<CopySearch::Target> target_text_;
  std::vector<Attribution> attributions_;
  FileVersions versions_;
  std::map<Suspect, std::vector<LineRun>> suspects_;
  std::optional<Examination> interrupted_;
  // Those that could not be read are set aside, so that other lines can still be attributed.
  std::vector<Examination> unreadable_;
  uint32_t highest_index_ = 0;  // Among examined commits. A depth beyond it means a cycle.
};

}  // namespace fossick
