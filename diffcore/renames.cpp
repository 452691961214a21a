#include "diffcore/renames.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "diffcore/similarity.hpp"

namespace fossick {
inline namespace renames_parts {

// The deleted or the added files.
struct Side {
  explicit Side(std::vector<RenameCandidate> candidates)
      : files(std::move(candidates)), paired(files.size()) {}

  std::string_view name(uint32_t index) const { return base_name(files[index].path); }

  std::vector<uint32_t> unpaired() const {
    std::vector<uint32_t> indexes;
    for (uint32_t index = 0; index < files.size(); ++index) {
      if (!paired[index]) indexes.push_back(index);
    }
    return indexes;
  }

  // Maps each unpaired file's base name to that file, or to nullopt if several share the name.
  HashMap<std::string_view, std::optional<uint32_t>> unique_names() const {
    HashMap<std::string_view, std::optional<uint32_t>> names;
    for (const uint32_t index : unpaired()) {
      if (!names.emplace(name(index), index).second) names[name(index)].reset();
    }
    return names;
  }

  std::vector<RenameCandidate> files;
  std::vector<bool> paired;
};

struct ScoredPair {
  Rename rename;
  bool same_name = false;
  bool present = false;

  // Orders the better one first.
  friend bool operator<(const ScoredPair& a, const ScoredPair& b) {
    return std::tie(a.present, a.rename.score, a.same_name) >
           std::tie(b.present, b.rename.score, b.same_name);
  }
};

}  // namespace renames_parts

class RenameSearch::State {
 public:
  State(std::vector<RenameCandidate> deleted, std::vector<RenameCandidate> added,
        uint32_t least_score)
      : sources_(std::move(deleted)), destinations_(std::move(added)), least_score_(least_score) {
    pair_identical();
  }

  Result<std::span<const Rename>> run(ObjectReader& reader) {
    if (least_score_ >= kFullScore) return renames_;
    if (stages_done_ == 0 && std::ranges::none_of(sources_.files, &RenameCandidate::is_kept))
      TRY(pair_by_name(reader));
    stages_done_ = std::max(stages_done_, 1);
    if (stages_done_ == 1) TRY(pair_by_score(reader));
    stages_done_ = 2;
    return renames_;
  }

  bool was_cut_short() const { return was_cut_short_; }

 private:
  void pair(const Rename& rename) {
    sources_.paired[rename.source] = true;
    destinations_.paired[rename.destination] = true;
    renames_.push_back(rename);
  }

  void pair_identical() {
    constexpr int kMaxTried = 100;
    HashMap<ObjectId, std::vector<uint32_t>> by_id;
    for (const uint32_t source : sources_.unpaired()) {
      by_id[sources_.files[source].entry.id].push_back(source);
    }
    for (const uint32_t destination : destinations_.unpaired()) {
      const Entry& added = destinations_.files[destination].entry;
      std::vector<uint32_t>& identical = by_id[added.id];
      auto best = identical.end();
      int best_rank = -1;
      int tried = 0;
      for (auto source = identical.begin(); source != identical.end() && tried < kMaxTried;
           ++source) {
        const Entry& deleted = sources_.files[*source].entry;
        if (deleted.mode != added.mode && !(deleted.is_regular() && added.is_regular())) continue;
        const bool same_name = sources_.name(*source) == destinations_.name(destination);
        const int rank = (same_name ? 1 : 0) + (sources_.files[*source].is_kept ? 0 : 1);
        if (rank > best_rank) best = source;
        best_rank = std::max(best_rank, rank);
        tried = rank == 2 ? kMaxTried : tried + 1;
      }
      if (best == identical.end()) continue;
      pair({*best, destination, kFullScore});
      identical.erase(best);
    }
  }

  Status pair_by_name(ObjectReader& reader) {
    const auto added_names = destinations_.unique_names();
    std::vector<uint32_t> sources;
    std::vector<uint32_t> destinations;
    for (const auto& [name, source] : sources_.unique_names()) {
      const auto namesake = added_names.find(name);
      if (!source || namesake == added_names.end() || !namesake->second) continue;
      sources.push_back(*source);
      destinations.push_back(namesake->second.value());
    }
    TRY(take_fingerprints(reader, sources, destinations));
    for (size_t i = 0; i < sources.size(); ++i) {
      const Rename rename = scored(sources[i], destinations[i]);
      if (rename.score >= (least_score_ + kFullScore) / 2) pair(rename);
    }
    return {};
  }

  // Keeps the four best sources for each destination. The order of their slots breaks ties.
  Status pair_by_score(ObjectReader& reader) {
    constexpr size_t kMaxPairs = 1'000'000;
    constexpr size_t kSlots = 4;
    const std::vector<uint32_t> sources = sources_.unpaired();
    const std::vector<uint32_t> destinations = destinations_.unpaired();
    const size_t pairs = sources.size() * destinations.size();
    was_cut_short_ = pairs > kMaxPairs;
    if (pairs == 0 || was_cut_short_) return {};
    TRY(take_fingerprints(reader, sources, destinations));

    best_pairs_.resize(destinations.size() * kSlots);
    std::vector<size_t> rows;  // Those that no interrupted call has scored.
    for (size_t row = 0; row < destinations.size(); ++row) {
      if (!best_pairs_[row * kSlots].present) rows.push_back(row);
    }
    TRY(reader.for_each(rows.size(), 4, [&](ObjectReader&, size_t i) {
      const size_t row = rows[i];
      const auto slots = std::span(best_pairs_).subspan(row * kSlots, kSlots);
      for (const uint32_t source : sources) {
        const bool same_name = sources_.name(source) == destinations_.name(destinations[row]);
        const ScoredPair candidate{scored(source, destinations[row]), same_name, true};
        ScoredPair& worst = *std::max_element(slots.begin(), slots.end());
        if (candidate < worst) worst = candidate;
      }
      return Status();
    }));

    std::stable_sort(best_pairs_.begin(), best_pairs_.end());
    for (const bool takes_copies : {false, true}) {
      for (const auto& [rename, same_name, present] : best_pairs_) {
        if (!present || rename.score < least_score_) break;
        if (!sources_.paired[rename.source] && !destinations_.paired[rename.destination] &&
            sources_.files[rename.source].is_kept == takes_copies)
          pair(rename);
      }
    }
    return {};
  }

  Rename scored(uint32_t source, uint32_t destination) const {
    const Entry& deleted = sources_.files[source].entry;
    const Entry& added = destinations_.files[destination].entry;
    if (!deleted.is_regular() || !added.is_regular()) return {source, destination, 0};
    return {source, destination,
            fingerprints_.at(deleted.id).score(fingerprints_.at(added.id), least_score_)};
  }

  Status take_fingerprints(ObjectReader& reader, std::span<const uint32_t> sources,
                           std::span<const uint32_t> destinations) {
    TRY(take_fingerprints(reader, destinations_, destinations));
    return take_fingerprints(reader, sources_, sources);
  }

  Status take_fingerprints(ObjectReader& reader, const Side& side,
                           std::span<const uint32_t> indexes) {
    std::vector<ObjectId> ids;
    HashSet<ObjectId> seen;
    for (const uint32_t index : indexes) {
      const Entry& entry = side.files[index].entry;
      if (entry.is_regular() && !fingerprints_.contains(entry.id) && seen.insert(entry.id).second)
        ids.push_back(entry.id);
    }
    std::vector<std::optional<Result<Fingerprint>>> taken(ids.size());
    Status outcome = reader.visit_blobs(
        ids,
        [&](const BlobVisit& blob) {
          if (blob.wanted) taken[*blob.wanted] = Fingerprint(blob.bytes);
          return false;
        },
        [&](size_t index, const Error& error) { taken[index] = error; });
    for (size_t i = 0; i < ids.size(); ++i) {
      if (!taken[i]) continue;
      Result<Fingerprint>& fingerprint = *taken[i];
      if (fingerprint.ok()) {
        if (&side == &destinations_)
          largest_added_ = std::max(largest_added_, fingerprint->content_size());
        fingerprints_[ids[i]] = fingerprint.take();
      } else if (&side == &sources_ && is_ruled_out_by_size(reader, fingerprint.error())) {
        fingerprints_[ids[i]] = Fingerprint();
      } else if (outcome.ok()) {
        outcome = fingerprint.error();
      }
    }
    return outcome;
  }

  // A deleted file that is too large to read cannot match if every added file is far smaller.
  bool is_ruled_out_by_size(const ObjectReader& reader, const Error& error) const {
    return error.kind() == ErrorKind::kObjectTooLarge &&
           largest_added_ * kFullScore <= reader.store().object_max_bytes() * least_score_;
  }

  Side sources_;
  Side destinations_;
  const uint32_t least_score_;
  int stages_done_ = 0;
  HashMap<ObjectId, Fingerprint> fingerprints_;
  size_t largest_added_ = 0;
  std::vector<ScoredPair> best_pairs_;
  std::vector<Rename> renames_;
  bool was_cut_short_ = false;
};

RenameSearch::RenameSearch(std::vector<RenameCandidate> deleted, std::vector<RenameCandidate> added,
                           uint32_t least_score)
    : state_(std::make_unique<State>(std::move(deleted), std::move(added), least_score)) {}

RenameSearch::~RenameSearch() = default;

Result<std::span<const Rename>> RenameSearch::run(ObjectReader& reader) {
  return state_->run(reader);
}

bool RenameSearch::was_cut_short() const { return state_->was_cut_short(); }

}  // namespace fossick
