#include "diffcore/rename_source.hpp"

namespace fossick {

RenameSources::Search::Search(Question asked)
    : question(std::move(asked)), diff({question.before, question.after}, everything, 256 * kMiB) {}

// Sizes are far quicker to read than content, and rule out most files.
Status RenameSources::add_kept_files(ObjectReader& reader, Search& search, const Entry& added) {
  std::vector<RenameSource> all;
  TRY(visit_changes(reader, {.after = search.question.before}, search.everything, 256 * kMiB,
                    [&](std::string_view path, const Entry&, const Entry& entry) {
                      const bool is_deleted =
                          std::ranges::binary_search(search.sources, path, {}, &RenameSource::path);
                      if (entry.id == added.id || (entry.is_regular() && added.is_regular()))
                        all.push_back({std::string(path), entry, !is_deleted});
                      return true;
                    }));
  const uint64_t size = added.is_regular() ? TRY(reader.blob_size(added.id)) : 0;
  TRY(reader.for_each(
      added.is_regular() ? all.size() : 0, 64, [&](ObjectReader& own, size_t i) -> Status {
        const Result<uint64_t> other = own.blob_size(all[i].entry.id);
        if (!other.ok() && (other.error().kind() != ErrorKind::kMissing || !all[i].is_copy))
          return other.error();
        if (!other.ok() || !sizes_allow_score(size, *other, kUsualLeastScore)) all[i].entry = {};
        return {};
      }));
  std::erase_if(all, [](const RenameSource& file) { return !file.entry.exists(); });
  search.sources = std::move(all);
  return {};
}

Result<std::optional<RenameSource>> RenameSources::find(ObjectReader& reader, const TreePair& trees,
                                                        const RenameCandidate& added) {
  const Question question{trees.before, trees.after, std::string(added.path)};
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  if (!search_ || search_->question != question) search_ = std::make_unique<Search>(question);

  std::vector<RenameSource>& sources = search_->sources;
  TRY(search_->diff.finish(
      reader, [&sources](std::string_view path, const Entry& before, const Entry& after) {
        if (!after.exists()) sources.push_back({std::string(path), before});
        return true;
      }));
  if (!search_->renames) {
    if (finds_copies_) TRY(add_kept_files(reader, *search_, added.entry));
    std::vector<RenameCandidate> candidates;
    candidates.reserve(sources.size());
    for (const RenameSource& file : sources)
      candidates.push_back({file.path, file.entry, file.is_copy});
    search_->renames.emplace(std::move(candidates),
                             std::vector<RenameCandidate>{{search_->question.path, added.entry}});
  }
  const std::span<const Rename> renames = TRY(search_->renames->run(reader));
  std::optional<RenameSource>& answer = answers_[question];
  if (!renames.empty()) {
    answer = std::move(sources[renames.front().source]);
    answer->similarity_percent = renames.front().score * 100 / kFullScore;
  }
  search_.reset();
  return answer;
}

}  // namespace fossick
