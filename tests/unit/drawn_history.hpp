// A test draws a history, runs an engine on it, and asks git for the answer to expect.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "revwalk/commit_table.hpp"
#include "unit/support.hpp"

namespace fossick {

// An answer, as git would print it.
using Rows = std::vector<std::string>;

// The value of a call that must succeed. A failure ends the test.
template <class T>
T must(Result<T> result) {
  if (!result.ok()) throw std::runtime_error(result.error().message());
  return result.take();
}

struct DrawnFile {
  std::string path;
  std::optional<std::string> content;  // For a submodule, a hex id.
  Mode mode = Mode::kFile;
};
inline constexpr std::nullopt_t kDeleted = std::nullopt;

struct DrawnCommit {
  std::string name;              // Also its subject, and a branch that points to it.
  std::string parents;           // Names of earlier commits, with spaces between them.
  std::vector<DrawnFile> files;  // What differs from the first parent.
  uint64_t date = 0;             // In seconds from a fixed day. By default its number, from 1.
};
using Drawing = std::vector<DrawnCommit>;

enum class Storage : uint8_t { kLoose, kPacked, kPackedWithGraph };
inline constexpr std::array kStorages = {Storage::kLoose, Storage::kPacked,
                                         Storage::kPackedWithGraph};
std::ostream& operator<<(std::ostream& out, Storage storage);

// A bare repository, written by the git that $GIT names. It has no HEAD commit.
class DrawnHistory {
 public:
  explicit DrawnHistory(const Drawing& drawing, Storage storage = Storage::kPacked);

  const std::string& path() const { return folder_.path(); }
  Storage storage() const { return storage_; }

  const std::map<std::string, ObjectId>& ids() const { return ids_; }
  const std::string& name_of(const ObjectId& id) const { return names_.at(id); }

  // Runs git in the repository, through the shell. Returns the lines that are not empty.
  Rows git(const std::string& arguments) const;

 private:
  Scratch folder_{"true"};
  Storage storage_;
  std::map<std::string, ObjectId> ids_;
  std::map<ObjectId, std::string> names_;
};

// `count` lines of one length. So 80 on a topic are 80% like 100 on it, and unlike any on another.
std::string lines_about(std::string_view topic, size_t count);

// Three branches that edit and rename a few files and merge each other, under clocks that tie and
// run backwards. Some lines say "needle". The commits are c0, c1 and so on, and last of all "tip".
Drawing random_drawing(size_t commits);

// A random drawing of 60 commits, which is written once for all tests.
const DrawnHistory& random_history(Storage storage);

// A history as the engines see it, with nothing read yet.
struct OpenHistory {
  struct Options {
    size_t threads = 1;
    // A table takes up the commit-graph only after more commits than most drawings have.
    bool forces_graph = true;
  };

  explicit OpenHistory(const DrawnHistory& history) : OpenHistory(history, Options()) {}
  OpenHistory(const DrawnHistory& history, Options options);

  const Commit& commit(const std::string& name) {
    return *must(table->load(reader, drawn.ids().at(name)));
  }
  const std::string& name_of(const Commit& commit) const { return drawn.name_of(commit.id()); }
  TreePair trees(const std::string& before, const std::string& after) {
    return {commit(before).tree(), commit(after).tree()};
  }
  Entry entry(const std::string& name, std::string_view path) {
    return must(read_path(reader, commit(name).tree(), path));
  }

  const DrawnHistory& drawn;
  std::unique_ptr<Repository> repository;
  WorkerPool pool;
  ObjectReader reader;  // Without a deadline.
  std::shared_ptr<CommitTable> table;
};

// A job puts one question to an engine. It is made from an OpenHistory and a Job::Question, and its
// `Result<Rows> resume(ObjectReader&)` goes on from where the last call failed.
template <class Job>
Rows answer_of(const DrawnHistory& history, const typename Job::Question& question,
               OpenHistory::Options options = {}) {
  OpenHistory open(history, options);
  return must(Job(open, question).resume(open.reader));
}

}  // namespace fossick
