#include "api/text/text_pages.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "api/text/short_status.hpp"
#include "base/c_quote.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr size_t kDateSize = 10;

std::string name_of(const std::optional<std::string>& path) {
  return path ? c_quote(*path) : std::string(kWithheld);
}

std::string padded(uint64_t number, size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), ' ') + digits;
}

std::string day_of(const std::optional<std::string>& date) {
  return date.value_or("(no date) ").substr(0, kDateSize);
}

}  // namespace

void TextPages::finish() { grep_.finish(); }

bool TextPages::print(const Reply& reply) {
  const auto print_other = [&]<class Page>(std::type_identity<Page>) {
    const auto* page = std::any_cast<Page>(&reply.other_page);
    if (page != nullptr) this->print(*page);
    return page != nullptr;
  };
  if (reply.other_page.has_value())
    return print_other(std::type_identity<BranchesPage>()) ||
           print_other(std::type_identity<StatsPage>()) ||
           print_other(std::type_identity<StatusPage>());
  return std::visit(
      [this]<class Page>(const Page& page) {
        if constexpr (requires {
                        static_cast<void (TextPages::*)(const Page&)>(&TextPages::print);
                      }) {
          this->print(page);
          return true;
        }
        return false;
      },
      reply.page);
}

void TextPages::print(const BranchesPage& page) {
  for (const BranchEntry& branch : page.branches) {
    output_.print(concat(branch.current ? "* " : "  ", name_of(branch.name), ' '));
    output_.print(style_.shorten(branch.commit), style::kCommit);
    output_.print(concat(' ', day_of(branch.date), " +", branch.ahead, " -", branch.behind,
                         branch.upstream ? concat(" [", *branch.upstream, "] ") : " ",
                         branch.subject ? *branch.subject : kWithheld, '\n'));
  }
}

void TextPages::print(const StatsPage& page) {
  constexpr size_t kWidth = 8;
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  if (!std::exchange(has_listed_files_, true))
    output_.print(concat("commits   added removed last       of ", page.commit_count, " commits\n"),
                  style::kBold);
  for (const StatsRow& row : page.rows)
    output_.print(concat(padded(row.commits, kWidth - 1), padded(row.added, kWidth),
                         padded(row.removed, kWidth), ' ', day_of(row.last_date), ' ',
                         c_quote(row.key), '\n'));
}

// As `git status --short --branch`.
void TextPages::print(const StatusPage& page) {
  if (!std::exchange(has_listed_files_, true)) output_.print(short_branch_line(page) + '\n');
  if (page.operation) notes_.add(concat("a ", *page.operation, " is in progress"));
  for (const StatusEntry& entry : page.entries) {
    print_short_status(output_, entry, [](std::string_view path) { return c_quote(path); });
    if (entry.not_compared)
      notes_.add(concat(name_of(entry.path), " has a filter, so it could not be compared"));
  }
}

void TextPages::print(const ShowPage& page) {
  output_.print(page.text);
  notes_.add_if_lossy(page.lossy);
}

void TextPages::print(const DiffPage& page) {
  print_files(page.files);
  note_unmatched(page.unmatched_paths, "exists in neither commit");
}

void TextPages::note_unmatched(const std::optional<std::vector<std::string>>& paths,
                               std::string_view fact) {
  for (const std::string& path : paths.value_or(std::vector<std::string>())) {
    const bool is_like_glob = path.find_first_of("*?") != kNotFound;
    notes_.add(
        concat("the path ", c_quote(path), ' ', fact,
               is_like_glob ? "; wildcards need the argument glob, if they were meant" : ""));
  }
}

void TextPages::print_files(const std::vector<DiffFile>& files) {
  for (const DiffFile& file : files) {
    if (file.patch) patches_.print(*file.patch);
    if (file.counts) print_counts(file);
    notes_.add_if_withheld(file);
  }
}

void TextPages::print_counts(const DiffFile& file) {
  const auto text_of = [](const std::optional<uint64_t>& count) {
    return count ? std::to_string(*count) : "-";
  };
  const LineCounts& counts = file.counts.value();
  output_.print(concat(text_of(counts.added), '\t', text_of(counts.removed), '\t',
                       file.old_path ? c_quote(*file.old_path) + " => " : "", name_of(file.path),
                       '\n'));
}

void TextPages::print_commit(const CommitInfo& info, const CommitExtras& extras) {
  const std::string subject =
      concat(info.subject ? *info.subject : kWithheld, info.subject_truncated ? "…\n" : "\n");
  const std::string refs =
      extras.refs && !extras.refs->empty() ? concat(" (", join(*extras.refs, ", "), ')') : "";
  const bool is_first = std::exchange(last_commit_, info.commit).empty();
  has_listed_files_ = has_one_line(extras);
  if (has_one_line(extras)) {
    output_.print(style_.shorten(info.commit), style::kCommit);
    output_.print(
        concat(' ', day_of(info.date), refs, extras.continued ? " (continued) " : " ", subject));
    return;
  }
  if (!is_first) output_.print("\n");
  output_.print(concat("commit ", style_.is_for_model ? style_.shorten(info.commit) : info.commit),
                style::kCommit);
  output_.print(extras.continued ? " (continued)" : refs);
  if (info.parents.size() > 1) {
    output_.print("\nMerge:");
    for (const std::string& parent : info.parents)
      output_.print(concat(' ', style_.shorten(parent)));
  }
  if (info.author)
    output_.print(concat("\nAuthor: ", info.author->name, " <", info.author->email, '>'));
  if (extras.committer)
    output_.print(concat("\nCommit: ", extras.committer->name, " <", extras.committer->email, '>'));
  if (info.date) output_.print("\nDate:   " + *info.date);
  output_.print("\n\n    " + subject);
}

void TextPages::print_body(std::string_view body, bool begins) {
  if (begins && !body.empty()) output_.print("\n");
  for (const std::string_view line : split(body, '\n'))
    output_.print(concat(line.empty() ? "" : "    ", line, '\n'));
}

void TextPages::print_extras(const CommitExtras& extras) {
  if (extras.body) print_body(*extras.body, extras.body_piece.value_or(Piece()).start == 0);
  for (const auto* files : {&extras.changes, &extras.patch}) {
    if (!*files || (*files)->empty()) continue;
    if (!std::exchange(has_listed_files_, true)) output_.print("\n");
    print_files(**files);
  }
}

void TextPages::print(const LogPage& page) {
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  for (const LogEntry& entry : page.commits) {
    if (entry.commit != last_commit_) {
      print_commit(entry, entry);
      if (entry.path && !entry.patch)
        output_.print(concat(has_one_line(entry) ? "" : "\n", c_quote(*entry.path), '\n'));
    }
    print_extras(entry);
  }
}

// A patch shows the files and the lines too.
void TextPages::print(const SearchPage& page) {
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  for (const SearchMatch& match : page.matches) {
    if (match.commit != last_commit_) print_commit(match, match);
    if (match.body) print_extras({.body = match.body, .body_piece = match.body_piece});
    if (!match.patch && !match.files.empty()) {
      if (!std::exchange(has_listed_files_, true)) output_.print("\n");
      print_match_files(match);
    }
    print_extras({.changes = match.changes, .patch = match.patch});
  }
}

void TextPages::print_match_files(const SearchMatch& match) {
  if (match.counts) {
    for (const NeedleCounts& file : *match.counts) {
      output_.print(concat(name_of(file.path), '\t', file.before, " -> ", file.after, '\n'));
    }
  } else if (!match.lines) {
    for (const auto& path : match.files) output_.print(name_of(path) + '\n');
  }
  if (!match.lines) return;
  for (const ChangedLine& line : *match.lines) {
    output_.print(name_of(line.path), style::kPath);
    output_.print(concat(':', line.line, ':'));
    output_.print(concat(line.sign, trim_end(line.text, "\r"), line.truncated ? "…" : ""),
                  line.sign == "+" ? style::kAdded : style::kRemoved);
    output_.print("\n");
    notes_.add_if_lossy(line.lossy);
  }
}

void TextPages::print(const BlamePage& page) {
  const size_t width = std::to_string(page.total_lines).size();
  const auto id_of = [this](const std::string& commit) {
    constexpr std::string_view kZeros = "0000000000000000000000000000000000000000";
    return std::string(style_.shorten(commit.empty() ? kZeros : commit));
  };
  for (const BlameLine& line : page.lines ? *page.lines : std::span<const BlameLine>())
    output_.print(concat(id_of(line.commit), ' ', padded(line.line, width), ") ", line.text, '\n'));
  for (const BlameRun& run : page.runs ? *page.runs : std::span<const BlameRun>()) {
    static const BlamedCommit none;
    const BlamedCommit& commit = run.commit.empty() ? none : page.commits.value().at(run.commit);
    const std::string day =
        run.commit.empty()
            ? "Not Committed Yet"
            : concat(commit.author ? commit.author->name + ' ' : "", day_of(commit.date));
    const std::string source =
        run.source_path || run.source_path_withheld ? ' ' + name_of(run.source_path) : "";
    if (const auto& previous = run.previous ? run.previous : commit.previous)
      notes_.add(concat("before ", id_of(run.commit), " is ", style_.shorten(previous->commit), ':',
                        name_of(previous->path)));
    const std::string text = run.text + '\n';
    uint64_t line = run.start_line;
    for (std::string_view rest = text; !rest.empty(); ++line) {
      output_.print(id_of(run.commit), style::kCommit);
      output_.print(
          concat(source, " (", day, ' ', padded(line, width), ") ", take_line(rest), '\n'));
    }
  }
  notes_.add_if_lossy(page.lossy);
}

void TextPages::print(const CommitPage& page) {
  if (last_commit_.empty()) print_commit(page, {.body = ""});
  print_extras({.body = page.body, .body_piece = page.body_piece, .changes = page.files});
  if (page.next_cursor) return;
  std::vector<std::string> tags;
  std::ranges::transform(page.first_tags, std::back_inserter(tags), name_of);
  if (!tags.empty()) output_.print(concat("\nFirst tags: ", join(tags, ", "), '\n'));
  if (!page.files)
    notes_.add("this clone lacks what the commit is compared with, so its files are not listed");
  if (page.redacted) notes_.add("lines and addresses that name people were left out");
  if (page.out_of_scope_tag_count > 0)
    notes_.add(concat(page.out_of_scope_tag_count,
                      " tags on other branches were not considered; --all-tags admits them"));
}

void TextPages::print(const TagsPage& page) {
  for (const TagEntry& tag : page.tags) {
    output_.print(style_.shorten(tag.commit), style::kCommit);
    output_.print(concat(' ', day_of(tag.date), ' ', name_of(tag.name), '\n'));
  }
  if (page.out_of_scope_tag_count > 0)
    notes_.add(concat(page.out_of_scope_tag_count,
                      " tags on other branches were not considered; --all-tags admits them"));
}

void TextPages::print(const FilesPage& page) {
  constexpr size_t kKindWidth = 9;
  for (const FileEntry& entry : page.entries) {
    const size_t width = 2 * kKindWidth - entry.kind.size();
    output_.print(concat(
        entry.kind, entry.bytes ? ' ' + padded(*entry.bytes, width) : std::string(width, ' ') + '-',
        '\t', name_of(entry.path), '\n'));
  }
}

void TextPages::print(const GrepPage& page) {
  note_unmatched(page.unmatched_paths, "does not exist at that commit");
  for (const GrepFile& file : page.files ? *page.files : std::span<const GrepFile>())
    output_.print(concat(name_of(file.path), ':', file.count, '\n'));
  for (const GrepMatch& match : page.matches) {
    grep_.print(name_of(match.path), match);
    if (match.truncated) notes_.add("long lines were cut");
    notes_.add_if_lossy(match.lossy);
  }
}

}  // namespace fossick
