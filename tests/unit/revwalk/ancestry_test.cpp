#include "revwalk/ancestry.hpp"

#include "unit/interruption.hpp"

namespace fossick {
namespace {

// Puts a question about each commit, in the order of their names, and lists those that get a yes.
class CommitPoll {
 public:
  explicit CommitPoll(OpenHistory& open) : open_(open), next_(open.drawn.ids().begin()) {}

  Result<Rows> resume(ObjectReader& reader, FunctionRef<Result<bool>(const Commit&)> ask) {
    for (; next_ != open_.drawn.ids().end(); ++next_) {
      const Commit* commit = TRY(open_.table->load(reader, next_->second));
      if (TRY(ask(*commit))) rows_.push_back(next_->first);
    }
    return rows_;
  }

 private:
  OpenHistory& open_;
  std::map<std::string, ObjectId>::const_iterator next_;
  Rows rows_;
};

class AncestryJob {
 public:
  using Question = Rows;  // The tips.

  AncestryJob(OpenHistory& open, const Question& tips) : poll_(open), ancestry_(open.table) {
    for (const std::string& tip : tips) tips_.push_back(&open.commit(tip));
  }

  Result<Rows> resume(ObjectReader& reader) {
    return poll_.resume(
        reader, [&](const Commit& commit) { return ancestry_.reaches(reader, tips_, commit); });
  }

 private:
  CommitPoll poll_;
  Ancestry ancestry_;
  std::vector<const Commit*> tips_;
};

class DescendantsJob {
 public:
  struct Question {
    std::string ancestor;
    bool stops_at_its_date = false;
  };

  DescendantsJob(OpenHistory& open, const Question& question)
      : poll_(open),
        descendants_(*open.table, open.commit(question.ancestor),
                     question.stops_at_its_date ? open.commit(question.ancestor).date() : 0) {}

  Result<Rows> resume(ObjectReader& reader) {
    return poll_.resume(reader,
                        [&](const Commit& commit) { return descendants_.include(reader, commit); });
  }

 private:
  CommitPoll poll_;
  Descendants descendants_;
};

// The only way from E to B leads through C, whose clock was slow. X is unrelated.
Drawing slow_link() {
  return {{"A", "", {}, 10},    {"B", "A", {}, 20}, {"C", "B", {}, 1}, {"D", "A", {}, 30},
          {"E", "D C", {}, 40}, {"F", "B", {}, 50}, {"X", "", {}, 60}};
}

TEST(Ancestry, ReachesTheTipsAndTheirAncestorsWhateverTheirDates) {
  for (const Storage storage : {Storage::kPacked, Storage::kPackedWithGraph}) {
    const DrawnHistory history(slow_link(), storage);
    EXPECT_EQ(join(answer_of<AncestryJob>(history, {"E"}), " "), "A B C D E") << storage;
    EXPECT_EQ(join(answer_of<AncestryJob>(history, {"X", "F"}), " "), "A B F X") << storage;
  }
}

// With a commit-graph, the first question alone tries a shortcut.
TEST(Ancestry, AgreesWithGitWhicheverQuestionComesFirst) {
  Rows expected = random_history(Storage::kPacked).git("log --format=%s c45 c30");
  std::ranges::sort(expected);
  for (const Storage storage : kStorages) {
    EXPECT_EQ(answer_of<AncestryJob>(random_history(storage), {"c45", "c30"}), expected) << storage;
  }
  OpenHistory open(random_history(Storage::kPackedWithGraph));
  const std::array tips = {&open.commit("c45"), &open.commit("c30")};
  for (const auto& [name, id] : open.drawn.ids()) {
    EXPECT_EQ(must(Ancestry(open.table).reaches(open.reader, tips, open.commit(name))),
              std::ranges::contains(expected, name))
        << name;
  }
}

TEST(Ancestry, ResumesAfterAnyTimeout) {
  for (const Storage storage : kStorages) {
    expect_resumable<AncestryJob>(random_history(storage), {"c45", "c30"});
  }
}

TEST(Descendants, IncludeTheAncestorAndAllThatLeadToIt) {
  const DrawnHistory history(slow_link());
  EXPECT_EQ(join(answer_of<DescendantsJob>(history, {"B"}), " "), "B C E F");
  EXPECT_EQ(join(answer_of<DescendantsJob>(history, {"X"}), " "), "X");
}

TEST(Descendants, FindNoWayThroughACommitBeforeTheEarliestDate) {
  EXPECT_EQ(join(answer_of<DescendantsJob>(DrawnHistory(slow_link()), {"B", true}), " "), "B F");
}

TEST(Descendants, AgreeWithGitOnARandomHistory) {
  for (const char* ancestor : {"c0", "c7", "c22", "c41", "tip"}) {
    const Rows expected = random_history(Storage::kPacked)
                              .git(concat("branch --format='%(subject)' --contains ", ancestor));
    for (const Storage storage : kStorages) {
      EXPECT_EQ(answer_of<DescendantsJob>(random_history(storage), {ancestor}), expected)
          << storage;
    }
  }
}

TEST(Descendants, ResumeAfterAnyTimeout) {
  for (const Storage storage : kStorages) {
    expect_resumable<DescendantsJob>(random_history(storage), {"c22"});
  }
}

}  // namespace
}  // namespace fossick
