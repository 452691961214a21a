#include "api/tools/history/unmatched_paths.hpp"

#include <ranges>

namespace fossick {

UnmatchedPaths::UnmatchedPaths(std::vector<std::string> asked, bool are_pathspecs,
                               const Screen& screen)
    : screen_(screen), are_pathspecs_(are_pathspecs), paths_(std::move(asked)) {
  if (are_pathspecs)
    std::erase_if(paths_,
                  [](const std::string& path) { return Pathspec::parse(path)->excludes(); });
}

// `trees.before` is known to have no match, so a wildcard is tried only on what differs.
Result<bool> UnmatchedPaths::is_matched(ObjectReader& reader, const std::string& path,
                                        const TreePair& trees) const {
  std::string literal = path;
  if (are_pathspecs_) {
    const Pathspec spec = Pathspec::parse(path).take();
    if (spec.has_wildcard()) return has_changes(reader, trees, screen_.select({&path, 1}, true));
    literal = spec.fixed_part();
  }
  const Entry entry = TRY(read_path(reader, trees.after, literal));
  return entry.is_folder()
             ? literal.empty() || !screen_.excludes(concat(trim_end(literal, "/"), '/'))
             : entry.exists() && !(literal.ends_with('/') && entry.is_blob());
}

Status UnmatchedPaths::look_between(ObjectReader& reader, const TreePair& trees) {
  for (auto path = paths_.begin(); path != paths_.end();)
    path = TRY(is_matched(reader, *path, trees)) ? paths_.erase(path) : path + 1;
  return {};
}

// A path that the walk's tip lacks, and that an older commit has, is deleted by a listed commit.
Status UnmatchedPaths::look_in(ObjectReader& reader, const CommitWalk& walk) {
  while (!paths_.empty() && commits_seen_ < walk.listed().size()) {
    const Commit::List parents = walk.listed()[commits_seen_]->parents();
    for (const Commit* parent :
         parents | std::views::take(walk.rules().first_parent ? 1 : std::ssize(parents))) {
      TRY(walk.rules().table->load(reader, *parent));
      TRY(look_between(reader, {walk.listed()[commits_seen_]->tree(), parent->tree()}));
    }
    ++commits_seen_;
    TRY(reader.deadline().check());
  }
  return {};
}

std::optional<Served<std::vector<std::string>>> UnmatchedPaths::served() const {
  if (paths_.empty()) return std::nullopt;
  Served<std::vector<std::string>> served;
  // Admission has refused a path with a secret.
  for (const std::string& path : paths_) served.edit().push_back(screen_.text(path).value());
  return served;
}

}  // namespace fossick
