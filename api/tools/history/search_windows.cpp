#include "api/tools/history/search_windows.hpp"

namespace fossick {
namespace {

bool may_have_healed(const Pickaxe::Outcome& outcome) {
  return outcome.failure && (outcome.failure->kind() == ErrorKind::kMissing ||
                             outcome.failure->kind() == ErrorKind::kCorrupt ||
                             outcome.failure->kind() == ErrorKind::kIo);
}

BlobMatcher::Rules rules_of(const Call& call, const SearchWindows::Question& question) {
  const Screen& screen = call.screen;
  return {.forbidden = screen.secrets(),
          .is_forbidden = std::bind_front(&Screen::withholds_for_its_form, &screen),
          .masked = screen.masked_roots(),
          .mask = std::bind_front(&Screen::mask_roots, &screen),
          .max_text_bytes = question.wants_lines ? call.limits.output_max_bytes : SIZE_MAX,
          .needs_counts = !question.wants_lines || question.wants_counts};
}

Pickaxe::Settings settings_of(const Call& call, const SearchWindows::Question& question) {
  const Screen& screen = call.screen;
  Pickaxe::Settings settings{.paths = question.walk.select_paths(screen),
                             .is_skipped = std::bind_front(&Screen::hides_content, &screen),
                             .max_path_bytes = call.limits.output_max_bytes,
                             .compares_merges = question.walk.first_parent,
                             .matches_any_occurrence = question.wants_lines,
                             .reports_counts = question.wants_counts};
  if (question.walk.renames)
    settings.bars_renames = std::bind_front(&Screen::holds_secret, &screen);
  return settings;
}

}  // namespace

SearchWindows::SearchWindows(std::unique_ptr<CommitSelection> selection, const Call& call,
                             const Question& question)
    : selection_(std::move(selection)),
      wants_extras_(question.wants_extras),
      pickaxe_(*walk().rules().table, BlobMatcher(question.needle, rules_of(call, question)),
               settings_of(call, question)) {}

// One commit more is listed, which tells whether any remains.
Status SearchWindows::scan_until(ObjectReader& reader, size_t end) {
  TRY(selection_->select(reader, end + 1));
  const Commit::List listed = commits();
  return pickaxe_.scan(reader, listed.first(std::min(end, listed.size())));
}

void SearchWindows::list_candidates() {
  for (; reviewed_ < pickaxe_.scanned(); ++reviewed_) {
    const size_t files = outcome(reviewed_).failure ? 1 : outcome(reviewed_).matches.size();
    for (uint32_t file = 0; file < files; ++file)
      candidates_.push_back({static_cast<uint32_t>(reviewed_), file});
    if (wants_extras_ && !outcome(reviewed_).matches.empty())
      candidates_.push_back({static_cast<uint32_t>(reviewed_), kExtras});
  }
}

Status SearchWindows::rescan(ObjectReader& reader, size_t index) {
  TRY(pickaxe_.rescan(reader, commits(), index));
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

  const Commit::List commits = selection_->commits();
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
