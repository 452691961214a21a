#include "diffcore/rename_source.hpp"

namespace fossick {

Result<std::optional<RenameSource>> find_rename_source(ObjectReader& reader, const TreePair& trees,
                                                       const RenameCandidate& added) {
  constexpr size_t kMaxPathBytes = 256 * kMiB;
  std::vector<RenameSource> deleted;
  TRY(visit_changes(reader, trees, PathSet(), kMaxPathBytes,
                    [&deleted](std::string_view path, const Entry& before, const Entry& after) {
                      if (!after.exists()) deleted.push_back({std::string(path), before});
                      return true;
                    }));
  std::vector<RenameCandidate> candidates;
  candidates.reserve(deleted.size());
  for (const RenameSource& file : deleted) candidates.push_back({file.path, file.entry});

  const std::vector<Rename> renames = TRY(find_renames(reader, candidates, {&added, 1}));
  if (renames.empty()) return std::nullopt;
  return std::move(deleted[renames.front().source]);
}

}  // namespace fossick
