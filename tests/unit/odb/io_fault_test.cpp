// A file that cannot be read says nothing of the repository, so it must not pass for damage or
// absence, nor be remembered.
#include <cerrno>
#include <fstream>

#include "base/scope_exit.hpp"
#include "odb/revision.hpp"
#include "unit/drawn_history.hpp"

namespace fossick {
namespace {

using FileWork = std::function<Result<Rows>()>;

// Returns nullopt if the work made fewer than `number` file calls.
std::optional<Result<Rows>> with_failing_call(int number, int error, const FileWork& work) {
  static int calls_left = 0;
  static int injected = 0;
  calls_left = number;
  injected = error;
  file_fault_for_testing = [] { return --calls_left == 0 ? injected : 0; };
  const ScopeExit restore([] { file_fault_for_testing = nullptr; });
  Result<Rows> rows = work();
  if (calls_left > 0) return std::nullopt;
  return rows;
}

// Fails each file call in turn, each time in new work from `prepare`, and then retries that work.
void expect_answer_or_io_error(FunctionRef<FileWork()> prepare, const Rows& expected) {
  ASSERT_EQ(must(prepare()()), expected);
  for (const int error : {EIO, EMFILE}) {
    for (int number = 1;; ++number) {
      SCOPED_TRACE(concat("errno ", error, " in call ", number));
      const FileWork work = prepare();
      const std::optional<Result<Rows>> rows = with_failing_call(number, error, work);
      if (!rows) {
        ASSERT_GT(number, 1) << "no call was made to fail";
        break;
      }
      if (rows->ok()) {
        ASSERT_EQ(**rows, expected);
      } else {
        ASSERT_EQ(rows->error().kind(), ErrorKind::kIo) << rows->error().message();
      }
      ASSERT_EQ(must(work()), expected);
    }
  }
}

// Files are opened in another way if there are allowed roots.
std::array<AllowedRoots, 2> both_kinds_of_roots() {
  return {AllowedRoots(), must(AllowedRoots::of(Rows{std::filesystem::temp_directory_path()}))};
}

// The repository is opened without faults, and the retry uses the same reader.
void expect_reads_to_survive(const DrawnHistory& history,
                             FunctionRef<Result<Rows>(const Repository&, ObjectReader&)> read,
                             const Rows& expected) {
  WorkerPool pool(1);
  for (const AllowedRoots& roots : both_kinds_of_roots()) {
    const auto prepare = [&]() -> FileWork {
      const std::shared_ptr repository = must(Repository::open(history.path(), roots, {}, {}));
      const auto reader = std::make_shared<ObjectReader>(repository->objects(), pool, Deadline());
      return [=] { return read(*repository, *reader); };
    };
    expect_answer_or_io_error(prepare, expected);
  }
}

Drawing three_versions() {
  return {{"A", "", {{"f", lines_about("text", 30)}}},
          {"B", "A", {{"f", lines_about("text", 31)}}},
          {"C", "B", {{"f", lines_about("text", 32)}}}};
}

// The rows tell what was found, and end with the commit at HEAD.
Result<Rows> describe_repository(const std::string& folder, const AllowedRoots& roots) {
  const auto repository = TRY(Repository::open(folder, roots, {}, {}));
  const Layout& layout = repository->layout();
  return Rows{layout.common_dir,
              layout.work_tree.value_or("bare"),
              counted(layout.object_dirs.size(), "folder"),
              counted(repository->objects().packs()->packs().size(), "pack"),
              counted(TRY(repository->read_shallow_cuts()).size(), "cut"),
              repository->is_partial_clone() ? "partial" : "whole",
              TRY(repository->refs().resolve("HEAD")).hex()};
}

// The worktree lies within the bare repository, which a search must not go on to.
TEST(IoFault, WhileOpeningALinkedWorktreeWithAnAlternate) {
  const DrawnHistory lender(three_versions());
  const DrawnHistory history(three_versions());
  history.git("worktree add --quiet --detach tree B");
  history.git("config remote.origin.promisor true");
  const std::string home = must(real_path(history.path()));
  const std::string head = history.ids().at("B").hex();
  std::ofstream(home + "/objects/info/alternates") << lender.path() << "/objects\n";
  std::ofstream(home + "/shallow") << head << '\n';
  std::filesystem::create_directory(home + "/tree/dir");
  for (const AllowedRoots& roots : both_kinds_of_roots()) {
    const FileWork open = [&] { return describe_repository(home + "/tree/dir", roots); };
    expect_answer_or_io_error(
        [&] { return FileWork(open); },
        {home, home + "/tree", "2 folders", "2 packs", "1 cut", "partial", head});
  }
}

TEST(IoFault, WhileLookingForACeiling) {
  const DrawnHistory history(three_versions());
  const std::string home = must(real_path(history.path()));
  const FileWork open = [&]() -> Result<Rows> {
    const auto found = Repository::open(home + "/refs", {}, {.ceilings = {home}}, {});
    if (!found.ok() && found.error().kind() != ErrorKind::kMissing) return found.error();
    return Rows{found.ok() ? "found above the ceiling" : "not found"};
  };
  expect_answer_or_io_error([&] { return FileWork(open); }, {"not found"});
}

// A's packed value is stale, and the tag B hides the branch B.
void draw_refs(const DrawnHistory& history) {
  history.git("pack-refs --all");
  history.git("update-ref refs/heads/A refs/heads/C");
  history.git("update-ref refs/tags/B refs/heads/C");
  history.git("update-ref refs/heads/topic/x refs/heads/B");
  history.git("symbolic-ref refs/remotes/origin/HEAD refs/heads/A");
}

void expect_refs_to_survive(const DrawnHistory& history) {
  const auto list = [&](const Repository& repository, ObjectReader&) -> Result<Rows> {
    Rows rows;
    for (const auto& [name, id] : TRY(repository.refs().list("refs/"))) {
      rows.push_back(concat(id.hex(), " commit\t", name));
    }
    return rows;
  };
  expect_reads_to_survive(history, list, history.git("for-each-ref"));

  const std::string abbreviation = history.ids().at("B").hex().substr(0, 8);
  for (const std::string& revision : Rows{"A", "B", "origin~2", abbreviation}) {
    SCOPED_TRACE(revision);
    const auto resolve = [&](const Repository& repository, ObjectReader& reader) -> Result<Rows> {
      return Rows{TRY(RevisionParser(reader, repository, {}).find_commit(revision)).hex()};
    };
    expect_reads_to_survive(history, resolve,
                            history.git("-c core.warnAmbiguousRefs=false rev-parse " + revision));
  }
}

TEST(IoFault, WhileReadingLooseAndPackedRefs) {
  const DrawnHistory history(three_versions());
  draw_refs(history);
  expect_refs_to_survive(history);
}

TEST(IoFault, WhileReadingReftables) {
  const DrawnHistory history(three_versions(), Storage::kLoose);
  if (!std::ranges::contains(history.git("--list-cmds=builtins"), "refs")) {
    GTEST_SKIP() << "this git cannot convert refs to reftables";
  }
  history.git("refs migrate --ref-format=reftable");
  draw_refs(history);
  expect_refs_to_survive(history);
}

TEST(IoFault, WhileReadingObjects) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    SCOPED_TRACE(storage);
    const DrawnHistory history(three_versions(), storage);
    const auto read = [&](const Repository&, ObjectReader& reader) -> Result<Rows> {
      Rows rows;
      for (const auto& [name, id] : history.ids()) {
        const Entry file = TRY(read_path(reader, TRY(read_commit_tree(reader, id)), "f"));
        rows.emplace_back(TRY(reader.read_hashed_blob(file.id, kMiB)).view());
      }
      return rows;
    };
    expect_reads_to_survive(
        history, read, {lines_about("text", 30), lines_about("text", 31), lines_about("text", 32)});
  }
}

TEST(IoFault, WhileVisitingBlobs) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    SCOPED_TRACE(storage);
    const DrawnHistory history(three_versions(), storage);
    OpenHistory open(history);
    const std::array ids = {open.entry("A", "f").id, open.entry("C", "f").id};
    const auto visit = [&](const Repository&, ObjectReader& reader) -> Result<Rows> {
      Rows rows(ids.size());
      Status failure;
      const auto keep = [&](const BlobVisit& blob) {
        if (blob.wanted) rows[*blob.wanted] = blob.bytes;
        return false;
      };
      TRY(reader.visit_blobs(ids, keep, [&](size_t, const Error& error) { failure = error; }));
      TRY(failure);
      return rows;
    };
    expect_reads_to_survive(history, visit, {lines_about("text", 30), lines_about("text", 32)});
  }
}

}  // namespace
}  // namespace fossick
