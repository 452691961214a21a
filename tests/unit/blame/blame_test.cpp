#include "blame/blame.hpp"

#include "unit/interruption.hpp"

namespace fossick {
namespace {

// A row is "commit path:line", and then " < path" if a parent has the file.
class BlameJob {
 public:
  struct Question {
    std::string commit;
    std::string path;
    std::optional<Range> lines;
    Whitespace whitespace = Whitespace::kSignificant;
  };

  BlameJob(OpenHistory& open, const Question& question)
      : open_(open),
        file_(open.entry(question.commit, question.path)),
        lines_(question.lines.value_or(
            Range{0, Lines(must(open.reader.read(file_.id, ObjectType::kBlob)).view()).size()})),
        blame_(open.table, {open.commit(question.commit), question.path, file_, lines_},
               {question.whitespace}) {}

  Result<Rows> resume(ObjectReader& reader) {
    Rows rows;
    for (uint32_t line = lines_.begin; line < lines_.end; ++line) {
      const Attribution found = TRY(blame_.attribute(reader, line));
      rows.push_back(concat(open_.name_of(*found.commit), ' ', *found.path, ':', found.line + 1));
      if (found.previous_path != nullptr) append(rows.back(), " < ", *found.previous_path);
    }
    return rows;
  }

 private:
  OpenHistory& open_;
  Entry file_;
  Range lines_;
  Blame blame_;
};

Rows git_blame(const DrawnHistory& history, const BlameJob::Question& question) {
  const auto& [commit, path, lines, whitespace] = question;
  Rows rows;
  std::map<std::string, std::string> fields;
  for (const std::string& row : history.git(
           concat("blame --line-porcelain ", whitespace == Whitespace::kIgnored ? "-w " : "",
                  lines ? concat("-L", lines->begin + 1, ',', lines->end, ' ') : "", commit, " -- ",
                  path))) {
    if (!row.starts_with('\t')) {
      const auto words = split(row, ' ');
      if (fields.empty()) fields["line"] = words[1];
      fields[std::string(words.front())] = words.back();
      continue;
    }
    rows.push_back(concat(fields["summary"], ' ', fields["filename"], ':', fields["line"]));
    if (fields.contains("previous")) append(rows.back(), " < ", fields["previous"]);
    fields.clear();
  }
  return rows;
}

void expect_blame(const DrawnHistory& history, const BlameJob::Question& question,
                  const Rows& expected) {
  EXPECT_EQ(answer_of<BlameJob>(history, question), expected);
  EXPECT_EQ(git_blame(history, question), expected);
}

Drawing three_edits() {
  return {{"A", "", {{"f", "a\nb\nc\nd\n"}}},
          {"B", "A", {{"f", "new\na\nB\nc\nd\n"}}},
          {"C", "B", {{"other", "x\n"}}},
          {"D", "C", {{"f", "new\nB\nc\nd\nend"}}}};
}

TEST(Blame, GivesEachLineToItsLastEdit) {
  expect_blame(DrawnHistory(three_edits()), {"D", "f"},
               {"B f:1 < f", "B f:3 < f", "A f:3", "A f:4", "D f:5 < f"});
}

TEST(Blame, TakesARangeOfLines) {
  expect_blame(DrawnHistory(three_edits()), {"D", "f", Range{1, 3}}, {"B f:3 < f", "A f:3"});
}

TEST(Blame, PassesLinesToBothParentsOfAMerge) {
  const DrawnHistory history({{"A", "", {{"f", "a\nb\nc\n"}}},
                              {"L", "A", {{"f", "left\nb\nboth\nc\n"}}},
                              {"R", "A", {{"f", "a\nb\nboth\nright\n"}}},
                              {"M", "L R", {{"f", "left\nb\nboth\nright\nmerged\n"}}}});
  expect_blame(history, {"M", "f"}, {"L f:1 < f", "A f:2", "L f:3 < f", "R f:4 < f", "M f:5 < f"});
}

TEST(Blame, PassesAllLinesToAParentWithTheSameFile) {
  const DrawnHistory history({{"A", "", {{"f", "a\n"}}},
                              {"L", "A", {{"f", "a\nboth\n"}}},
                              {"R", "A", {{"f", "a\nboth\nright\n"}}},
                              {"M", "L R", {{"f", "a\nboth\nright\n"}}}});
  expect_blame(history, {"M", "f"}, {"A f:1", "R f:2 < f", "R f:3 < f"});
}

TEST(Blame, FollowsRenamesButNoCopies) {
  const std::string text = "a line that is long enough to make the files alike\n";
  const DrawnHistory history({{"A", "", {{"old", text}}},
                              {"B", "A", {{"old", kDeleted}, {"dir/moved", text}}},
                              {"C", "B", {{"dir/moved", kDeleted}, {"new", text + "more\n"}}},
                              {"D", "C", {{"copy", text + "more\n"}}}});
  expect_blame(history, {"D", "new"}, {"A old:1", "C new:2 < dir/moved"});
  expect_blame(history, {"D", "copy"}, {"D copy:1", "D copy:2"});
}

TEST(Blame, StopsWhereAFileWasAddedAgain) {
  const DrawnHistory history(
      {{"A", "", {{"f", "a\n"}}}, {"B", "A", {{"f", kDeleted}}}, {"C", "B", {{"f", "a\n"}}}});
  expect_blame(history, {"C", "f"}, {"C f:1"});
}

TEST(Blame, IgnoresWhitespaceOnRequest) {
  const DrawnHistory history(
      {{"A", "", {{"f", "a b\nc\nd\n"}}}, {"B", "A", {{"f", "\tab\nc \r\nD\n"}}}});
  expect_blame(history, {"B", "f"}, {"B f:1 < f", "B f:2 < f", "B f:3 < f"});
  expect_blame(history, {.commit = "B", .path = "f", .whitespace = Whitespace::kIgnored},
               {"A f:1", "A f:2", "B f:3 < f"});
}

TEST(Blame, AgreesWithGitOnARandomHistory) {
  const DrawnHistory& packed = random_history(Storage::kPacked);
  for (const std::string& path : packed.git("ls-tree -r --name-only tip")) {
    const Rows expected = git_blame(packed, {"tip", path});
    ASSERT_GT(expected.size(), 10U);
    for (const Storage storage : kStorages) {
      EXPECT_EQ(answer_of<BlameJob>(random_history(storage), {"tip", path}, {.threads = 3}),
                expected)
          << path << ", " << storage;
    }
  }
}

TEST(Blame, ResumesAfterAnyTimeout) {
  const Rows renamed =
      random_history(Storage::kPacked).git("diff-tree -r --name-only --diff-filter=A c0 tip");
  for (const Storage storage : kStorages) {
    expect_resumable<BlameJob>(random_history(storage), {"tip", renamed.at(0)});
  }
}

}  // namespace
}  // namespace fossick
