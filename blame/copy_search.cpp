#include "blame/copy_search.hpp"

#include "base/quick_hash.hpp"

namespace fossick {
namespace {

// Equal for lines that a diff takes for equal.
uint64_t hash_of_line(std::string_view line, Whitespace whitespace) {
  if (whitespace == Whitespace::kSignificant) return quick_hash(line);
  std::string squeezed(line);
  std::erase_if(squeezed, is_space);
  return quick_hash(squeezed);
}

}  // namespace

CopySearch::Target::Target(SharedBytes bytes)
    : bytes_(std::move(bytes)), lines_(bytes_.view()), letters_before_{0} {
  for (uint32_t line = 0; line < lines_.size(); ++line) {
    const auto letters =
        std::ranges::count_if(lines_[line], [](char c) { return is_letter(c) || is_digit(c); });
    letters_before_.push_back(letters_before_.back() + static_cast<uint32_t>(letters));
  }
}

CopySearch::CopySearch(const Target& target, std::span<const LineRun> runs, Whitespace whitespace,
                       const Barred& barred)
    : target_(target), whitespace_(whitespace), barred_(barred), open_(std::from_range, runs) {}

void CopySearch::look_in(File file) {
  constexpr uint32_t kFewestForAMove = 20;
  fewest_letters_ = kFewestForAMove;
  number_wanted_lines();
  if (!open_.empty()) sources_.push_back({std::move(file)});
}

void CopySearch::look_in_changes(const TreePair& trees, std::string except) {
  constexpr uint32_t kFewestForACopy = 40;
  fewest_letters_ = kFewestForACopy;
  number_wanted_lines();
  except_ = std::move(except);
  if (!open_.empty()) changes_.emplace(trees, everything_, 256 * kMiB);
}

void CopySearch::number_wanted_lines() {
  for (const LineRun run : std::exchange(open_, {})) {
    const bool is_wanted = target_.letters_in(run.target, run.size) >= fewest_letters_;
    (is_wanted ? open_ : rest_).push_back(run);
    for (uint32_t line = run.target; is_wanted && line < run.target + run.size; ++line) {
      const uint64_t hash = hash_of_line(target_.lines()[line], whitespace_);
      text_of_line_[line] =
          wanted_texts_.try_emplace(hash, static_cast<uint32_t>(wanted_texts_.size()))
              .first->second;
    }
  }
}

// A block consists of lines that the file has. Few files pass that test, and it spares their diffs.
bool CopySearch::may_have_block(const Source& source, LineRun run) const {
  uint32_t letters = 0;
  for (uint32_t line = run.target; line < run.target + run.size; ++line) {
    letters = source.has_line[text_of_line_.at(line)] ? letters + target_.letters_in(line, 1) : 0;
    if (letters >= fewest_letters_) return true;
  }
  return false;
}

Status CopySearch::read(ObjectReader& reader, Source& source) const {
  SharedBytes bytes = TRY(reader.read(source.entry.id, ObjectType::kBlob));
  Lines lines(bytes.view());
  source.has_line.assign(wanted_texts_.size(), false);
  for (uint32_t line = 0; line < lines.size(); ++line) {
    if (const auto text = wanted_texts_.find(hash_of_line(lines[line], whitespace_));
        text != wanted_texts_.end())
      source.has_line[text->second] = true;
  }
  if (std::ranges::any_of(open_, [&](LineRun run) { return may_have_block(source, run); }) &&
      !barred_.by_content(bytes.view())) {
    source.bytes = std::move(bytes);
    source.lines = std::move(lines);
  }
  source.is_read = true;
  return {};
}

// Of equal blocks, the last wins.
Result<LineRun> CopySearch::best_block(const Source& source, LineRun run,
                                       const Deadline& deadline) {
  if (!source.lines || !may_have_block(source, run)) return LineRun();
  const std::vector<Edit> edits = TRY(diff_without_context(
      source.bytes.view(), target_.lines().text_of({run.target, run.target + run.size}),
      whitespace_, {deadline, &paused_}));
  std::vector<LineRun> whole = {{run.target, 0, run.size}};
  LineRun best;
  for (const LineRun block : take_unchanged(whole, edits)) {
    if (target_.letters_in(block.target, block.size) >= target_.letters_in(best.target, best.size))
      best = block;
  }
  return best;
}

Status CopySearch::split_last(ObjectReader& reader) {
  const LineRun run = open_.back();
  const Source* holder = nullptr;
  LineRun best;
  uint32_t most_letters = fewest_letters_;
  for (const Source& source : sources_) {
    const LineRun block = TRY(best_block(source, run, reader.deadline()));
    if (target_.letters_in(block.target, block.size) < most_letters) continue;
    most_letters = target_.letters_in(block.target, block.size);
    holder = &source;
    best = block;
  }
  open_.pop_back();
  if (holder == nullptr) {
    rest_.push_back(run);
    return {};
  }
  found_.emplace_back(static_cast<const File&>(*holder), best);
  const uint32_t before = best.target - run.target;
  const uint32_t done = before + best.size;
  if (before > 0) open_.push_back({run.target, run.source, before});
  if (done < run.size) open_.push_back({run.target + done, run.source + done, run.size - done});
  return {};
}

Status CopySearch::run(ObjectReader& reader) {
  if (changes_) {
    TRY(changes_->finish(reader, [this](std::string_view path, const Entry& before, const Entry&) {
      if (before.is_regular() && path != except_ && !barred_.by_path(path))
        sources_.push_back({{std::string(path), before}});
      return true;
    }));
    changes_.reset();
  }
  TRY(reader.for_each(sources_.size(), 1, [this](ObjectReader& own, size_t i) {
    return sources_[i].is_read ? Status() : read(own, sources_[i]);
  }));
  while (!open_.empty()) {
    TRY(split_last(reader));
    TRY(reader.deadline().check());
  }
  return {};
}

}  // namespace fossick
