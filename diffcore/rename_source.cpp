#include "diffcore/rename_source.hpp"

namespace fossick {

RenameSources::Search::Search(Question asked)
    : question(std::move(asked)), diff({question.before, question.after}, everything, 256 * kMiB) {}

Result<std::optional<RenameSource>> RenameSources::find(ObjectReader& reader, const TreePair& trees,
                                                        const RenameCandidate& added) {
  const Question question{trees.before, trees.after, std::string(added.path)};
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  if (!search_ || search_->question != question) search_ = std::make_unique<Search>(question);

  std::vector<RenameSource>& deleted = search_->deleted;
  TRY(search_->diff.finish(
      reader, [&deleted](std::string_view path, const Entry& before, const Entry& after) {
        if (!after.exists()) deleted.push_back({std::string(path), before});
        return true;
      }));
  if (!search_->renames) {
    std::vector<RenameCandidate> candidates;
    candidates.reserve(deleted.size());
    for (const RenameSource& file : deleted) candidates.push_back({file.path, file.entry});
    search_->renames.emplace(std::move(candidates),
                             std::vector<RenameCandidate>{{search_->question.path, added.entry}});
  }
  const std::span<const Rename> renames = TRY(search_->renames->run(reader));
  std::optional<RenameSource>& answer = answers_[question];
  if (!renames.empty()) answer = std::move(deleted[renames.front().source]);
  search_.reset();
  return answer;
}

}  // namespace fossick
