#include "api/tools/history/search_windows.hpp"

namespace fossick {
namespace {

bool may_have_healed(const Pickaxe::Outcome& outcome) {
  return outcome.failure && (outcome.failure->kind() == ErrorKind::kMissing ||
                             outcome.failure->kind() == ErrorKind::kCorrupt ||
                             outcome.failure->kind() == ErrorKind::kIo);
}

BlobMatcher::Rules rules_of(const Call& call, const SearchRequest& request) {
  const Screen& screen = call.screen;
  return {.forbidden = screen.secrets(),
          .is_forbidden = std::bind_front(&Screen::withholds_for_its_form, &screen),
          .masked = screen.masked_roots(),
          .mask = std::bind_front(&Screen::mask_roots, &screen),
          .max_text_bytes = request.mode == "lines" ? call.limits.output_max_bytes : SIZE_MAX};
}

}  // namespace

SearchWindows::SearchWindows(std::unique_ptr<CommitWalk> walk, const Call& call,
                             const SearchRequest& request)
    : walk_(std::move(walk)),
      pickaxe_(*walk_->rules().table, BlobMatcher(request.needle, rules_of(call, request)),
               {.paths = call.screen.select(request.paths),
                .is_skipped = [&screen = call.screen](
                                  std::string_view path) { return screen.excludes(path); },
                .max_path_bytes = call.limits.output_max_bytes,
                .compares_merges = walk_->rules().first_parent,
                .matches_any_occurrence = request.mode == "lines"}) {}

// One commit more is listed, which tells whether any remains.
Status SearchWindows::scan_until(ObjectReader& reader, size_t end) {
  TRY(walk_->list(reader, end + 1));
  const Commit::List listed = walk_->listed();
  return pickaxe_.scan(reader, listed.first(std::min(end, listed.size())));
}

void SearchWindows::list_candidates() {
  for (; reviewed_ < pickaxe_.scanned(); ++reviewed_) {
    const size_t files = outcome(reviewed_).failure ? 1 : outcome(reviewed_).matches.size();
    for (uint32_t file = 0; file < files; ++file)
      candidates_.push_back({static_cast<uint32_t>(reviewed_), file});
  }
}

Status SearchWindows::rescan(ObjectReader& reader, size_t index) {
  TRY(pickaxe_.rescan(reader, walk_->listed(), index));
  if (outcome(index).failure) return {};
  ++rescans_;
  reviewed_ = 0;
  candidates_.clear();
  list_candidates();
  return {};
}

Result<SearchWindows::Window> SearchWindows::scan(Call& call, size_t start) {
  // Every batch of commits inflates the bases of its delta chains anew, so a caller who goes on
  // gets far larger batches than windows.
  constexpr size_t kGrowth = 9;
  constexpr size_t kMaxBatch = 96 * kKiB;
  const size_t scanned_before = pickaxe_.scanned();
  const size_t limit = start + call.limits.pickaxe_max_commits_scanned;
  if (const size_t ahead =
          std::min(call.reads_every_page ? SIZE_MAX : start * kGrowth, scanned_before + kMaxBatch);
      scanned_before < limit && ahead > limit) {
    call.reader.speculate(
        [&](ObjectReader& speculative) { return scan_until(speculative, ahead); });
  }
  TRY(scan_until(call.reader, limit));
  list_candidates();

  const Commit::List commits = walk_->listed();
  Window window{start, start};
  for (; window.end < std::min(limit, commits.size()); ++window.end) {
    if (window.end < scanned_before && may_have_healed(outcome(window.end))) {
      TRY(rescan(call.reader, window.end));
    }
    if (const std::optional<Error>& failure = outcome(window.end).failure) {
      window.obstacle =
          failure->at("commit ", commits[window.end]->id().hex(), " cannot be searched");
      if (is_expected(*failure, call.repository)) break;
      return *window.obstacle;
    }
    window.labels |= label_if(outcome(window.end).skipped_a_change, kPathsExcluded);
    window.labels |= label_if(outcome(window.end).skipped_a_large_file, kLargeFilesSkipped);
    window.labels |= label_if(commits[window.end]->at_shallow_cut(), kShallow);
  }
  window.is_last = window.end == commits.size();
  return window;
}

}  // namespace fossick
