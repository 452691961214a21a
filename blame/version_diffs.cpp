#include "blame/version_diffs.hpp"

#include <optional>

namespace fossick {

Result<std::vector<Edit>> VersionDiffs::compute(ObjectReader& reader, const BlobPair& pair) {
  const SharedBytes after = TRY(reader.read(pair.after, ObjectType::kBlob));
  const SharedBytes before = TRY(reader.read(pair.before, ObjectType::kBlob));
  const DiffEffort effort{reader.deadline(), &paused_};
  return rules_.heeds_indents
             ? diff_without_context(before.view(), after.view(), rules_.whitespace, effort)
             : diff_without_indents(before.view(), after.view(), effort);
}

std::span<const Edit> VersionDiffs::keep(const BlobPair& pair, std::vector<Edit> edits) {
  edit_count_ += edits.capacity();
  return edits_.emplace(pair, std::move(edits)).first->second;
}

Result<std::span<const Edit>> VersionDiffs::get(ObjectReader& reader, const BlobPair& pair) {
  if (const auto known = edits_.find(pair); known != edits_.end()) return known->second;
  return keep(pair, TRY(compute(reader, pair)));
}

Status VersionDiffs::prepare(ObjectReader& reader, std::vector<BlobPair> pairs) {
  HashSet<BlobPair, BlobPair::Hash> seen;
  std::erase_if(pairs, [&](const BlobPair& pair) {
    return edits_.contains(pair) || !seen.insert(pair).second;
  });

  // Neighbouring versions share a delta chain, so each thread takes a run of them.
  const size_t batch = std::clamp<size_t>(pairs.size() / 8, 2, 16);
  std::vector<std::optional<std::vector<Edit>>> results(pairs.size());
  Status status = reader.for_each(pairs.size(), batch, [&](ObjectReader& own, size_t i) {
    if (auto edits = compute(own, pairs[i]); edits.ok()) results[i] = edits.take();
    return Status();
  });
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (auto& edits = results[i]) keep(pairs[i], std::move(*edits));
  }
  return status;
}

}  // namespace fossick
