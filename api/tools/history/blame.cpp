#include "blame/blame.hpp"

#include "api/call/reply_json.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/text_file.hpp"
#include "api/tools/history/tools.hpp"
#include "base/byte_search.hpp"

namespace fossick {
namespace {

// Position: the asked lines that earlier pages served.
class BlameQuery final : public Query {
 public:
  BlameQuery(TextFile file, const Request& request)
      : file_(std::move(file)),
        lines_(file_.text),
        path_(request.text("path")),
        grouped_(request.flag("grouped")) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    auto query = std::make_unique<BlameQuery>(TRY(read_text_file(call, request)), request);
    const TextFile& file = query->file_;
    if (file.encoding && file.stored_line_ends != count_occurrences(file.text, "\n")) {
      return Failure(codes::kObjectBinary,
                     "the file is in UTF-16, and git would split its lines within characters")
          .advise("It can be shown, and its log is available.");
    }
    query->asked_ = TRY(asked_lines(request, query->lines_, request.flag("cutRange")));
    query->blame_ = std::make_unique<Blame>(
        call.commits->table(),
        Blame::Target{*query->file_.commit, query->path_, query->file_.entry, query->asked_},
        request.flag("ignoreWhitespace") ? Whitespace::kIgnored : Whitespace::kSignificant);
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    BlamePage page{.commit = file_.commit->id().hex(),
                   .path = file_.path,
                   .total_lines = lines_.size(),
                   .lossy = file_.lossy,
                   .encoding = file_.encoding};
    if (grouped_) {
      page.runs.emplace();
      page.commits.emplace();
    } else {
      page.lines.emplace();
    }
    call.budget.start(json_size(page));

    const auto first = static_cast<uint32_t>(asked_.begin + position[0]);
    uint32_t line = first;
    for (std::optional<Attribution> previous;
         line < asked_.end && line - first < call.limits.blame_max_lines; ++line) {
      const Attribution attribution = TRY(blame_->attribute(call.reader, line));
      const Line served = serve(call.screen, line, attribution);
      const bool continues = previous && previous->commit == attribution.commit &&
                             previous->path == attribution.path &&
                             previous->line + 1 == attribution.line;
      const bool fits = grouped_ ? TRY(add_to_runs(call, page, served, continues))
                                 : add_to_lines(call, *page.lines, served);
      if (!fits && line == first) {
        return call.budget.overflow(concat("line ", line + 1), json_size(served.entry))
            .advise(
                concat("Blame from line ", line + 2, " on; a long line can be read with show."));
      }
      if (!fits) break;
      previous = attribution;
    }

    Draft draft{std::move(page), file_.cite("lines", first + 1, line)};
    if (line < asked_.end) draft.next = {line - asked_.begin};
    return draft;
  }

  size_t memory() const override {
    return file_.text.capacity() + lines_.size() * sizeof(uint32_t) + blame_->memory();
  }

 private:
  struct Line {
    BlameLine entry;
    const Commit* commit;
    PageBudget::Effects effects;
  };

  Line serve(const Screen& screen, uint32_t line, const Attribution& attribution) const {
    const auto is_excluded = [&](const std::string* path) {
      return path != nullptr && *path != path_ && screen.excludes(*path);
    };
    BlameSource source{attribution.commit->id().hex(), attribution.line + 1};
    if (*attribution.path != path_) {
      if (!is_excluded(attribution.path)) source.source_path = screen.serve(*attribution.path);
      source.source_path_withheld = !source.source_path;
    }
    const Labels labels =
        label_if(attribution.commit->at_shallow_cut(), kShallow) |
        label_if(is_excluded(attribution.path) || is_excluded(attribution.previous_path),
                 kPathsExcluded);
    return {{std::move(source), line + 1, std::string(trim_end(lines_[line], "\n"))},
            attribution.commit,
            {labels, line + 1 == asked_.end}};
  }

  static bool add_to_lines(Call& call, std::vector<BlameLine>& lines, const Line& line) {
    if (!call.budget.add_element(json_size(line.entry), lines.size(), line.effects)) return false;
    lines.push_back(line.entry);
    return true;
  }

  static Result<bool> add_to_runs(Call& call, BlamePage& page, const Line& line, bool continues) {
    std::vector<BlameRun>& runs = page.runs.value();
    std::map<std::string, CommitNote>& commits = page.commits.value();
    if (continues) {
      const std::string text = '\n' + line.entry.text;
      if (!call.budget.add(escaped_size(text), line.effects)) return false;
      runs.back().text += text;
      return true;
    }
    BlameRun run{line.entry, line.entry.line, line.entry.text};
    size_t bytes = json_size(run);
    std::optional<CommitNote> note;
    if (!commits.contains(run.commit)) {
      note = note_of(TRY(call.commits->table()->summarise(call.reader, *line.commit)), call.screen);
      bytes += json_size(run.commit) + json_size(*note) + (commits.empty() ? 1 : 2);
    }
    if (!call.budget.add_element(bytes, runs.size(), line.effects)) return false;
    if (note) commits.emplace(run.commit, std::move(*note));
    runs.push_back(std::move(run));
    return true;
  }

  const TextFile file_;
  const Lines lines_;
  const std::string path_;  // As stored.
  const bool grouped_;
  Range asked_;
  std::unique_ptr<Blame> blame_;
};

// With a cursor, a startLine that is not sent is the cursor's, and its range has passed already.
Answer<> check_range(const Call& call, const Request& request) {
  const std::optional<int64_t> end = request.number("endLine");
  if (!end || request.flag("cutRange") || (request.has("cursor") && !request.has("startLine")))
    return {};
  const auto count = static_cast<uint64_t>(*end - request.number("startLine").value_or(1)) + 1;
  if (count <= call.limits.blame_max_lines) return {};
  return Failure(codes::kBlameLinesBound, "the range has ", count, " lines, and the bound is ",
                 call.limits.blame_max_lines);
}

constexpr auto kBlameArguments = std::to_array<Argument>({
    kFileArgument,
    kRevisionArgument,
    {.name = "startLine",
     .kind = Argument::Kind::kLine,
     .description = "First line, from 1.",
     .fallback = "1"},
    kEndLineArgument,
    {"grouped", Argument::Kind::kFlag,
     "Runs of lines, with each commit's date and subject. Smaller."},
    kWhitespaceArgument,
    kLossyArgument,
    {.name = "cutRange", .kind = Argument::Kind::kFlag, .is_unlisted = true},
    kCursorArgument,
});

}  // namespace

const Tool kBlameTool = {
    "history_blame",
    "Find the commit that last changed each line of a file, through renames. Use it to trace known "
    "lines to their change; give a line range and grouped: true.",
    kBlameArguments, BlameQuery::open, check_range};

}  // namespace fossick
