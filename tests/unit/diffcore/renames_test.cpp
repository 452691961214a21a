#include "diffcore/renames.hpp"

#include <format>

#include "diffcore/rename_source.hpp"
#include "diffcore/similarity.hpp"
#include "unit/interruption.hpp"

namespace fossick {
namespace {

// The rows are those of `git diff-tree -M --name-status`, with spaces for tabs.
class RenameJob {
 public:
  using Question = std::pair<std::string, std::string>;  // Two commits.

  RenameJob(OpenHistory& open, const Question& commits) {
    must(visit_changes(open.reader, open.trees(commits.first, commits.second), PathSet(), SIZE_MAX,
                       [this](std::string_view path, const Entry& before, const Entry& after) {
                         const std::string& kept = paths_.emplace_back(path);
                         if (!after.exists()) deleted_.push_back({kept, before});
                         if (!before.exists()) added_.push_back({kept, after});
                         return true;
                       }));
    search_.emplace(deleted_, added_);
  }

  Result<Rows> resume(ObjectReader& reader) {
    const std::span<const Rename> found = TRY(search_->run(reader));
    std::vector<Rename> renames(found.begin(), found.end());
    std::ranges::sort(renames, {}, &Rename::destination);
    Rows rows;
    for (const auto& [source, destination, score] : renames) {
      rows.push_back(std::format("R{:03} {} {}", score * 100 / kFullScore, deleted_[source].path,
                                 added_[destination].path));
    }
    if (search_->was_cut_short()) rows.emplace_back("(cut short)");
    return rows;
  }

 private:
  std::deque<std::string> paths_;
  std::vector<RenameCandidate> deleted_;
  std::vector<RenameCandidate> added_;
  std::optional<RenameSearch> search_;
};

// The one row is the path that a file of B had in A.
class RenameSourceJob {
 public:
  using Question = std::string;

  RenameSourceJob(OpenHistory& open, const Question& path)
      : trees_(open.trees("A", "B")), path_(path), entry_(open.entry("B", path)) {}

  Result<Rows> resume(ObjectReader& reader) {
    const std::optional<RenameSource> source = TRY(sources_.find(reader, trees_, {path_, entry_}));
    return source ? Rows{source->path} : Rows();
  }

 private:
  TreePair trees_;
  std::string path_;
  Entry entry_;
  RenameSources sources_;
};

// A has the first files, and B has the second instead.
Drawing replacing(const std::vector<DrawnFile>& deleted, const std::vector<DrawnFile>& added) {
  Drawing drawing = {{"A", "", deleted}, {"B", "A"}};
  for (const DrawnFile& file : deleted) drawing[1].files.push_back({file.path, kDeleted});
  drawing[1].files.insert(drawing[1].files.end(), added.begin(), added.end());
  return drawing;
}

Rows git_renames(const DrawnHistory& history) {
  Rows rows = history.git("diff-tree -r -M --name-status --diff-filter=R A B 2>&1");
  const bool warned = std::erase_if(rows, [](auto& row) { return row.starts_with("warning"); }) > 0;
  for (std::string& row : rows) std::ranges::replace(row, '\t', ' ');
  if (warned) rows.emplace_back("(cut short)");
  return rows;
}

void expect_renames(const Drawing& drawing, const Rows& expected) {
  const DrawnHistory history(drawing);
  EXPECT_EQ(answer_of<RenameJob>(history, {"A", "B"}), expected);
  EXPECT_EQ(git_renames(history), expected);
}

TEST(RenameSearch, PairsIdenticalFilesOnceAndPrefersTheSameName) {
  expect_renames(replacing({{"a/first", "x"}, {"a/name", "x"}},
                           {{"b/name", "x"}, {"b/other", "x"}, {"b/spare", "x"}}),
                 {"R100 a/name b/name", "R100 a/first b/other"});
}

TEST(RenameSearch, PairsALinkOnlyWithAnIdenticalLink) {
  expect_renames(replacing({{"file", "x"}, {"link", "y", Mode::kSymlink}, {"plain", "z"}},
                           {{"new-link", "y", Mode::kSymlink},
                            {"no-file", "x", Mode::kSymlink},
                            {"script", "z", Mode::kExecutable}}),
                 {"R100 link new-link", "R100 plain script"});
}

TEST(RenameSearch, PrefersACloseNamesakeToABetterScore) {
  const auto with_namesake = [](size_t percent) {
    return replacing({{"a/better", lines_about("x", 95)}, {"a/name", lines_about("x", percent)}},
                     {{"b/name", lines_about("x", 100)}});
  };
  expect_renames(with_namesake(80), {"R080 a/name b/name"});
  expect_renames(with_namesake(70), {"R095 a/better b/name"});
}

TEST(RenameSearch, PairsTheBestScoresFirstAndNoneBelowHalf) {
  expect_renames(
      replacing(
          {{"a", lines_about("x", 100)}, {"b", lines_about("x", 48)}, {"c", lines_about("y", 100)}},
          {{"d", lines_about("x", 80)},
           {"e", lines_about("x", 90)},
           {"f", lines_about("y", 40) + lines_about("z", 60)}}),
      {"R060 b d", "R090 a e"});
}

// Links fill the lists, as they are quick to score.
TEST(RenameSearch, ScoresOnlyNamesakesPastAMillionPairs) {
  std::vector<DrawnFile> deleted = {
      {"a/exact", "x"}, {"a/name", lines_about("y", 100)}, {"a/old", lines_about("z", 100)}};
  std::vector<DrawnFile> added = {
      {"b/moved", "x"}, {"b/name", lines_about("y", 90)}, {"b/new", lines_about("z", 90)}};
  for (size_t i = 1; i < 1000; ++i) {
    deleted.push_back({concat("a/gone", i), "here", Mode::kSymlink});
    added.push_back({concat("b/come", i), "there", Mode::kSymlink});
  }
  expect_renames(replacing(deleted, added),
                 {"R100 a/exact b/moved", "R090 a/name b/name", "R090 a/old b/new"});
  added.push_back({"b/one-more", "there", Mode::kSymlink});
  expect_renames(replacing(deleted, added),
                 {"R100 a/exact b/moved", "R090 a/name b/name", "(cut short)"});
}

// Files on a few topics, so that several compete for each partner. Some keep their name.
Drawing random_renames(size_t count) {
  Dice dice;
  std::vector<DrawnFile> deleted;
  std::vector<DrawnFile> added;
  for (size_t i = 0; i < count; ++i) {
    const std::string topic = dice.text(1, "wxyz");
    deleted.push_back({concat("a/", i), lines_about(topic, 70 + dice.below(30))});
    added.push_back(
        {concat(i % 3 == 0 ? "b/" : "b/new", i), lines_about(topic, 70 + dice.below(30))});
  }
  return replacing(deleted, added);
}

TEST(RenameSearch, AgreesWithGitWhereManyFilesCompete) {
  const DrawnHistory history(random_renames(60));
  const Rows expected = git_renames(history);
  ASSERT_GT(expected.size(), 40U);
  EXPECT_EQ(answer_of<RenameJob>(history, {"A", "B"}, {.threads = 3}), expected);
}

TEST(RenameSearch, ResumesAfterAnyTimeout) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    expect_resumable<RenameJob>(DrawnHistory(random_renames(12), storage), {"A", "B"});
  }
}

TEST(RenameSearch, GetsFurtherInShortCallsHoweverManyFilesThereAre) {
  const DrawnHistory history(random_renames(40), Storage::kLoose);
  expect_short_calls_to_finish<RenameJob>(history, {"A", "B"});
}

TEST(RenameSources, LetNoOtherAddedFileCompete) {
  const DrawnHistory history(
      replacing({{"old", lines_about("x", 100)}}, {{"exact", lines_about("x", 100)},
                                                   {"edited", lines_about("x", 80)},
                                                   {"new", lines_about("y", 80)}}));
  OpenHistory open(history);
  RenameSources sources;
  const auto source_of = [&](std::string_view path) {
    return must(sources.find(open.reader, open.trees("A", "B"), {path, open.entry("B", path)}));
  };
  EXPECT_EQ(source_of("exact").value().path, "old");
  EXPECT_EQ(source_of("edited").value().path, "old");
  EXPECT_FALSE(source_of("new").has_value());
  EXPECT_EQ(source_of("edited").value().entry, open.entry("A", "old"));
}

TEST(RenameSources, PassOverAFileThatStays) {
  const DrawnHistory history({{"A", "", {{"kept", lines_about("x", 100)}}},
                              {"B", "A", {{"kept", "edited"}, {"copy", lines_about("x", 100)}}}});
  EXPECT_EQ(answer_of<RenameSourceJob>(history, "copy"), Rows());
}

TEST(RenameSources, ResumeAfterAnyTimeout) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    expect_resumable<RenameSourceJob>(DrawnHistory(random_renames(12), storage), "b/new1");
  }
}

}  // namespace
}  // namespace fossick
