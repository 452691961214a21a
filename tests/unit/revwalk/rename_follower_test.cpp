#include "revwalk/rename_follower.hpp"

#include "revwalk/commit_walk.hpp"
#include "unit/interruption.hpp"

namespace fossick {
namespace {

// Each commit that changed the file gives two rows: its name, and the file's path there.
class FollowJob {
 public:
  struct Question {
    std::string tip;
    std::string path;
    bool first_parent = false;
    std::string barred;
  };

  FollowJob(OpenHistory& open, const Question& question)
      : open_(open),
        walk_({.table = open.table, .first_parent = question.first_parent}),
        follower_(open.table, question.path, question.first_parent,
                  [barred = question.barred](std::string_view path) { return path == barred; }) {
    walk_.include(open.commit(question.tip));
  }

  Result<Rows> resume(ObjectReader& reader) {
    TRY(walk_.list(reader, SIZE_MAX));
    if (!std::exchange(has_prepared_, true)) TRY(follower_.prepare(reader, walk_.listed()));
    for (; visited_ < walk_.listed().size(); ++visited_) {
      const Commit& commit = *walk_.listed()[visited_];
      const RenameFollower::PathAtCommit found = TRY(follower_.visit(reader, commit));
      if (found.path != nullptr) rows_.insert(rows_.end(), {open_.name_of(commit), *found.path});
      if (found.came_from_barred_name) rows_.emplace_back("(barred)");
    }
    return rows_;
  }

 private:
  OpenHistory& open_;
  CommitWalk walk_;
  RenameFollower follower_;
  bool has_prepared_ = false;
  size_t visited_ = 0;
  Rows rows_;
};

Rows git_follow(const DrawnHistory& history, const FollowJob::Question& question) {
  return history.git(concat("log --follow --format=%s --name-only ",
                            question.first_parent ? "--first-parent " : "", question.tip, " -- ",
                            question.path));
}

// Another file takes the first name after the followed one has left it.
Drawing two_renames() {
  return {{"A", "", {{"first", lines_about("text", 20)}}},
          {"B", "A", {{"first", lines_about("text", 21)}}},
          {"C", "B", {{"first", kDeleted}, {"dir/second", lines_about("text", 21)}}},
          {"D", "C", {{"first", "another file\n"}}},
          {"E", "D", {{"dir/second", kDeleted}, {"third", lines_about("text", 22)}}},
          {"F", "E", {{"third", lines_about("text", 23)}}}};
}

// R renames the file while L edits it.
Drawing rename_on_a_branch() {
  return {{"A", "", {{"old", lines_about("text", 20)}}},
          {"L", "A", {{"old", lines_about("text", 21)}}},
          {"R", "A", {{"old", kDeleted}, {"new", lines_about("text", 20)}}},
          {"M", "L R", {{"old", kDeleted}, {"new", lines_about("text", 21)}}}};
}

TEST(RenameFollower, FollowsExactAndEditedRenames) {
  const DrawnHistory history(two_renames());
  const Rows rows = answer_of<FollowJob>(history, {"F", "third"});
  EXPECT_EQ(join(rows, " "), "F third E third C dir/second B first A first");
  EXPECT_EQ(rows, git_follow(history, {"F", "third"}));
}

TEST(RenameFollower, KeepsTheNameOfAFileThatWasAddedAnew) {
  const DrawnHistory history(two_renames());
  const Rows rows = answer_of<FollowJob>(history, {"F", "first"});
  EXPECT_EQ(join(rows, " "), "D first C first B first A first");
  EXPECT_EQ(rows, git_follow(history, {"F", "first"}));
}

TEST(RenameFollower, EndsAtABarredName) {
  const Rows rows = answer_of<FollowJob>(DrawnHistory(two_renames()),
                                         {.tip = "F", .path = "third", .barred = "first"});
  EXPECT_EQ(join(rows, " "), "F third E third C dir/second (barred)");
}

// git is not asked, since older versions keep one name for all branches.
TEST(RenameFollower, KeepsANameForEachBranch) {
  const DrawnHistory history(rename_on_a_branch());
  EXPECT_EQ(join(answer_of<FollowJob>(history, {"M", "new"}), " "), "R new L old A old");
  EXPECT_EQ(join(answer_of<FollowJob>(history, {"M", "new", true}), " "), "M new L old A old");
}

TEST(RenameFollower, AgreesWithGitAlongTheFirstParentsOfARandomHistory) {
  const DrawnHistory& packed = random_history(Storage::kPacked);
  for (const std::string& path : packed.git("ls-tree -r --name-only tip")) {
    const Rows expected = git_follow(packed, {"tip", path, true});
    ASSERT_FALSE(expected.empty());
    for (const Storage storage : kStorages) {
      EXPECT_EQ(answer_of<FollowJob>(random_history(storage), {"tip", path, true}), expected)
          << storage;
    }
  }
}

TEST(RenameFollower, ResumesAfterAnyTimeout) {
  for (const Storage storage : kStorages) {
    const DrawnHistory history(random_drawing(30), storage);
    const Rows renamed = history.git("diff-tree -r --name-only --diff-filter=A c0 tip");
    expect_resumable<FollowJob>(history, {"tip", renamed.at(0)});
  }
}

// The timeout can fall between the parents of the first commit, when one has told its name.
TEST(RenameFollower, ResumesWithinAMergeAtTheTip) {
  Drawing drawing = rename_on_a_branch();
  drawing.back().files.back().path = "merged";
  expect_resumable<FollowJob>(DrawnHistory(drawing), {"M", "merged"});
}

}  // namespace
}  // namespace fossick
