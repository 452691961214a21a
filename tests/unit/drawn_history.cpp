#include "unit/drawn_history.hpp"

#include <cstdio>
#include <format>
#include <fstream>

namespace fossick {
namespace {

std::string import_command(const DrawnFile& file) {
  if (!file.content) return concat("D ", file.path, '\n');
  if (file.mode == Mode::kSubmodule)
    return concat("M 160000 ", *file.content, ' ', file.path, '\n');
  return std::format("M {:o} inline {}\ndata {}\n{}\n", std::to_underlying(file.mode), file.path,
                     file.content->size(), *file.content);
}

// The input for `git fast-import`, which has it print the id of each commit.
std::string import_stream(const Drawing& drawing) {
  constexpr uint64_t kFirstDay = 1'600'000'000;
  std::string stream;
  std::map<std::string_view, size_t> marks;
  for (const auto& [name, parents, files, date] : drawing) {
    const size_t mark = marks.size() + 1;
    marks[name] = mark;
    append(stream, "commit refs/heads/", name, "\nmark :", mark,
           "\ncommitter Test <test@example.invalid> ", kFirstDay + (date == 0 ? mark : date),
           " +0000\ndata ", name.size(), '\n', name, '\n');
    std::string_view verb = "from :";
    for (const std::string_view parent : split(parents, ' ')) {
      append(stream, std::exchange(verb, "merge :"), marks.at(parent), '\n');
    }
    for (const DrawnFile& file : files) stream += import_command(file);
    append(stream, "\nget-mark :", mark, '\n');
  }
  return stream;
}

struct RandomFile {
  std::string path;
  Rows lines;

  friend bool operator==(const RandomFile&, const RandomFile&) = default;
};

struct RandomBranch {
  std::string head = "c0";
  std::vector<RandomFile> files;
};

void edit_at_random(Dice& dice, RandomFile& file, const std::string& commit) {
  constexpr std::array kFolders = {"src/", "src/deep/", "docs/"};
  const auto line = file.lines.begin() + static_cast<ptrdiff_t>(dice.below(file.lines.size()));
  const std::string text = concat(commit, dice.below(2) == 0 ? " left a needle" : " was here");
  const size_t action = dice.below(4);
  if (action == 0) {
    file.lines.erase(line);
  } else if (action == 1) {
    file.lines.insert(line, text);
  } else {
    *line = text;
  }
  if (dice.below(5) == 0) file.path = concat(kFolders[dice.below(3)], commit);
}

// Each file stays ours, becomes theirs, or gets the first half of their lines.
void merge_at_random(Dice& dice, RandomBranch& ours, const RandomBranch& theirs) {
  for (size_t i = 0; i < ours.files.size(); ++i) {
    const size_t action = dice.below(3);
    Rows& lines = ours.files[i].lines;
    if (action == 0) ours.files[i] = theirs.files[i];
    if (action == 1) {
      std::copy_n(theirs.files[i].lines.begin(),
                  std::min(lines.size(), theirs.files[i].lines.size()) / 2, lines.begin());
    }
  }
}

std::vector<DrawnFile> drawn_changes(const RandomBranch& before, const RandomBranch& after) {
  std::vector<DrawnFile> files;
  for (size_t i = 0; i < after.files.size(); ++i) {
    if (i < before.files.size()) {
      if (before.files[i] == after.files[i]) continue;
      files.push_back({before.files[i].path, kDeleted});
    }
    files.push_back({after.files[i].path, join(after.files[i].lines, "\n") + '\n'});
  }
  return files;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Storage storage) {
  constexpr std::array kNames = {"loose", "packed", "packed, with a commit-graph"};
  return out << kNames[std::to_underlying(storage)];
}

DrawnHistory::DrawnHistory(const Drawing& drawing, Storage storage) : storage_(storage) {
  std::ofstream(path() + "/drawing") << import_stream(drawing);
  git("init --quiet --bare --template= --initial-branch=unborn --object-format=sha1");
  const Rows ids = git(concat("-c fastimport.unpackLimit=", storage == Storage::kLoose ? 99'999 : 0,
                              " fast-import --quiet <drawing"));
  for (size_t i = 0; i < drawing.size(); ++i) {
    const ObjectId id = ObjectId::from_hex(ids.at(i), HashKind::kSha1).value();
    ids_[drawing[i].name] = id;
    names_[id] = drawing[i].name;
  }
  if (storage == Storage::kPackedWithGraph) git("commit-graph write --reachable --changed-paths");
}

Rows DrawnHistory::git(const std::string& arguments) const {
  const std::string command =
      concat("cd '", path(), "' && GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 ",
             "\"${GIT:-git}\" --git-dir=. -c core.fsync=none ", arguments);
  FILE* pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (pipe == nullptr) throw std::runtime_error("cannot start a shell");
  const Result<std::string> output = read_stream(fileno(pipe), 64 * kMiB);
  if (pclose(pipe) != 0) throw std::runtime_error("this failed: git " + arguments);
  const std::string text = must(output);
  Rows rows;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) rows.emplace_back(line);
  }
  return rows;
}

std::string lines_about(std::string_view topic, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += std::format("{} {:03}\n", topic, i);
  return text;
}

Drawing random_drawing(size_t commits) {
  RandomBranch root;
  for (const char* path : {"README", "docs/guide", "src/deep/core", "src/main"}) {
    RandomFile& file = root.files.emplace_back(path);
    for (size_t i = 0; i < 24; ++i) file.lines.push_back(concat("line ", i, " of ", path));
  }
  Drawing drawing = {{"c0", "", drawn_changes({}, root), 100}};
  std::array branches = {root, root, root};
  Dice dice;
  while (drawing.size() + 2 < commits) {
    RandomBranch& branch = branches[dice.below(3)];
    const RandomBranch before = branch;
    const RandomBranch& other = branches[dice.below(3)];
    DrawnCommit commit{concat('c', drawing.size()), branch.head};
    if (other.head != branch.head && dice.below(3) == 0) {
      append(commit.parents, ' ', other.head);
      merge_at_random(dice, branch, other);
    } else {
      edit_at_random(dice, branch.files[dice.below(branch.files.size())], commit.name);
    }
    commit.files = drawn_changes(before, branch);
    commit.date = 100 + drawing.size() / 2 - (dice.below(8) == 0 ? dice.below(20) : 0);
    branch.head = commit.name;
    drawing.push_back(std::move(commit));
  }
  const auto& [first, second, third] = branches;
  const std::string octopus = concat('c', drawing.size());
  drawing.push_back(
      {octopus, concat(first.head, ' ', second.head, ' ', third.head), {}, 100 + commits});
  drawing.push_back({"tip", octopus, {}, 101 + commits});
  return drawing;
}

const DrawnHistory& random_history(Storage storage) {
  static std::map<Storage, DrawnHistory> histories;
  if (!histories.contains(storage)) histories.try_emplace(storage, random_drawing(60), storage);
  return histories.at(storage);
}

OpenHistory::OpenHistory(const DrawnHistory& history, Options options)
    : drawn(history),
      repository(must(Repository::open(history.path(), {}, {}, {.threads = options.threads}))),
      pool(options.threads),
      reader(repository->objects(), pool, Deadline()),
      table(std::make_shared<CommitTable>(*repository, history.ids().begin()->second,
                                          HashSet<ObjectId>())) {
  if (options.forces_graph && history.storage() == Storage::kPackedWithGraph) {
    must(const_cast<LazyCommitGraph&>(table->graph()).check_now(reader));
    EXPECT_TRUE(table->graph().has_commits() && table->graph().has_filters());
  }
}

}  // namespace fossick
