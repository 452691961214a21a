#include "api/tools/history/unmatched_paths.hpp"

#include <ranges>

namespace fossick {

Status UnmatchedPaths::look_in(ObjectReader& reader, const ObjectId& tree) {
  for (auto path = paths_.begin(); path != paths_.end();) {
    const Entry entry = TRY(read_path(reader, tree, *path));
    const bool is_selected = entry.is_folder()
                                 ? !screen_.excludes(concat(trim_end(*path, "/"), '/'))
                                 : entry.exists() && !(path->ends_with('/') && entry.is_blob());
    path = is_selected ? paths_.erase(path) : path + 1;
  }
  return {};
}

// A path that the walk's tip lacks, and that an older commit has, is deleted by a listed commit.
Status UnmatchedPaths::look_in(ObjectReader& reader, const CommitWalk& walk) {
  while (!paths_.empty() && commits_seen_ < walk.listed().size()) {
    const Commit::List parents = walk.listed()[commits_seen_]->parents();
    for (const Commit* parent :
         parents | std::views::take(walk.rules().first_parent ? 1 : std::ssize(parents))) {
      TRY(walk.rules().table->load(reader, *parent));
      TRY(look_in(reader, parent->tree()));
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
