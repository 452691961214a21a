#include "blame/blame.hpp"

#include "api/call/make_tool.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/ignored_commits.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/text_file.hpp"

namespace fossick {

void describe(auto& json, const PreviousVersion& version) {
  json.field("commit", version.commit);
  json.field("path", version.path);
}

void describe(auto& json, const BlamedCommit& commit) {
  describe(json, static_cast<const CommitNote&>(commit));
  json.optional("previous", commit.previous);
}

void describe_source(auto& json, const BlameSource& source) {
  json.field("commit",
             source.commit.empty() ? std::nullopt : std::optional<std::string_view>(source.commit));
  json.field("sourceLine", source.source_line);
  json.optional("sourcePath", source.source_path);
  json.optional("sourcePathWithheld", source.source_path_withheld);
  json.optional("previous", source.previous);
}

void describe(auto& json, const BlameLine& line) {
  json.field("line", line.line);
  describe_source(json, line);
  json.field("text", line.text);
}

void describe(auto& json, const BlameRun& run) {
  json.field("startLine", run.start_line);
  describe_source(json, run);
  json.field("text", run.text);
}

void describe(auto& json, const BlamePage& page) {
  json.field("commit", page.commit);
  json.field("path", page.path);
  json.field("totalLines", page.total_lines);
  describe_lines(json, page.function_lines);
  json.optional("lines", page.lines);
  json.optional("runs", page.runs);
  json.optional("commits", page.commits);
  json.optional("lossy", page.lossy);
  json.optional("encoding", page.encoding);
  describe_ending(json, page);
}

class BlameQuery {
 public:
  using Request = BlameRequest;
  struct Position {
    uint64_t lines_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Find the commit that last changed each line of a file, through renames. Use it to trace "
          "known lines to their change; give a line range and grouped: true.",
      .group = ToolGroup::kCoreHistory,
      .citation = CitationForm::kLines};

  static void describe(Arguments& arguments, Request& request) {
    arguments.file(request.path, kFilePath);
    arguments.revision(request.revision, revision_or(Argument::Uncommitted::kUntracked));
    arguments.line(request.start_line,
                   {.name = "startLine", .help = kStartLineHelp, .fallback = 1});
    arguments.line(request.end_line, {"endLine", kEndLineHelp});
    arguments.live_flag(
        request.grouped,
        {"grouped", "Runs of lines, with each commit's date and subject. Smaller."});
    arguments.flag(request.ignore_whitespace, kIgnoreWhitespace);
    arguments.flag(request.lossy, kLossy);
    arguments.cursor(request.cursor);
    arguments.flag(request.cut_range, {.name = "cutRange", .is_unlisted = true});
    arguments.text(request.function, kFunction);
    arguments.flag(request.moves, {"moves", "Follow lines moved within the file."});
    arguments.flag(request.copies, {"copies", "Also from files changed with it."});
    arguments.revisions(request.ignore_revisions, {.name = "ignoreRevisions",
                                                   .help = "Commits to look through.",

                                                   .help_with_names = "Commits to look through."});
    arguments.text(request.ignore_revisions_file,
                   {"ignoreRevisionsFile", "A tracked list of such ids."});
    arguments.flag(request.previous, {"previous", "Name the version before each commit."});
  }

  static Answer<> check(const Call& call, const Request& request) {
    TRY(AskedLines::of(request).check());
    // With a cursor, a startLine that is not sent is the cursor's, whose range has been checked.
    if (!request.end_line || request.cut_range || (!request.cursor.empty() && !request.start_line))
      return {};
    const auto count =
        static_cast<uint64_t>(*request.end_line - request.start_line.value_or(1)) + 1;
    if (count <= call.limits.blame_max_lines) return {};
    return Failure(codes::kBlameLinesBound, "the range has ", count, " lines, and the bound is ",
                   call.limits.blame_max_lines);
  }

  BlameQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    file_ = TRY(TextFile::read(call, request_.revision, request_.path, request_.lossy));
    TRY(file_.check_line_ends());
    lines_ = Lines(*file_.text);
    asked_ = TRY(AskedLines::of(request_).within(file_, lines_, request_.cut_range));
    blame_ = std::make_unique<Blame>(
        call.commits->table(), Blame::Target{*file_.commit, request_.path, file_.entry, asked_},
        Blame::Settings{whitespace_mode(request_.ignore_whitespace),
                        request_.moves,
                        request_.copies,
                        TRY(ignored_commits(call, request_)),
                        {std::bind_front(&Screen::hides_content, &call.screen),
                         std::bind_front(&Screen::withholds, &call.screen)}});
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<BlamePage>& draft) {
    start_page(call, draft);
    const auto first = static_cast<uint32_t>(asked_.begin + from.lines_served);
    uint32_t line = first;
    for (std::optional<Attribution> previous;
         line < asked_.end && line - first < call.limits.blame_max_lines; ++line) {
      const Attribution attribution = TRY(blame_->attribute(call.reader, line));
      const Line served = serve(call.screen, line, attribution);
      const bool continues = previous && previous->commit == attribution.commit &&
                             previous->path == attribution.path &&
                             previous->line + 1 == attribution.line;
      const bool fits = request_.grouped ? TRY(add_to_runs(call, draft, served, continues))
                                         : add_to_lines(call, draft, served);
      if (!fits && line == first) {
        return call.budget
            .overflow(concat("line ", line + 1), json_size(*entry_of<BlameLine>(served)))
            .advise(
                concat("Blame from line ", line + 2, " on; a long line can be read with show."));
      }
      if (!fits) break;
      previous = attribution;
    }
    if (request_.grouped) complete_runs(draft[&BlamePage::runs].present(), line);

    draft.citation = file_.cite("lines", first + 1, line);
    if (line == asked_.end) return std::nullopt;
    return Position{line - asked_.begin};
  }

  size_t memory() const {
    return file_.text->capacity() + lines_.size() * sizeof(uint32_t) + blame_->memory();
  }

 private:
  struct Line {
    uint32_t index;
    Served<BlameSource> source;
    const Commit* commit;
    PageBudget::Effects effects;
  };

  void start_page(Call& call, Draft<BlamePage>& draft) const {
    draft[&BlamePage::commit] = file_.revision;
    draft[&BlamePage::path] = file_.path;
    draft[&BlamePage::total_lines] = lines_.size();
    if (!request_.function.empty())
      draft[&BlamePage::function_lines] = LineSpan{asked_.begin + 1, asked_.end};
    draft[&BlamePage::lossy] = file_.lossy;
    draft[&BlamePage::encoding] = file_.encoding;
    if (request_.grouped) {
      draft[&BlamePage::runs].present();
      draft[&BlamePage::commits].present();
    } else {
      draft[&BlamePage::lines].present();
    }
    call.budget.start(json_size(*draft));
  }

  Line serve(const Screen& screen, uint32_t line, const Attribution& attribution) const {
    const auto is_excluded = [&](const std::string* path) {
      return path != nullptr && *path != request_.path && screen.excludes(*path);
    };
    const bool is_committed =
        attribution.commit != file_.commit || !is_uncommitted(request_.revision);
    auto source = Served<BlameSource>::of(
        is_committed ? ServedText(attribution.commit->id()) : ServedText(), attribution.line + 1);
    if (*attribution.path != request_.path) {
      source[&BlameSource::source_path] = screen.path(*attribution.path);
      source[&BlameSource::source_path_withheld] = !source->source_path;
    }
    if (request_.previous && attribution.previous != nullptr)
      source[&BlameSource::previous] = Served<PreviousVersion>::of(
          attribution.previous->id(), screen.path(*attribution.previous_path));
    const Labels labels =
        label_if(attribution.commit->at_shallow_cut(), kShallow) |
        label_if(is_excluded(attribution.path) || is_excluded(attribution.previous_path),
                 kPathsExcluded);
    return {line, std::move(source), attribution.commit, {labels, line + 1 == asked_.end}};
  }

  // The text of some lines, without the last one's LF.
  std::string_view text_of(Range lines) const {
    const std::string_view text = lines_.text_of(lines);
    return text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0));
  }

  // `Entry` is a BlameLine, or a BlameRun of that one line.
  template <class Entry>
  Served<Entry> entry_of(const Line& line) const {
    return Served<Entry>::of(line.source, line.index + 1,
                             file_.text.part(text_of({line.index, line.index + 1})));
  }

  bool add_to_lines(Call& call, Draft<BlamePage>& draft, const Line& line) const {
    const auto lines = draft[&BlamePage::lines].present();
    Served<BlameLine> entry = entry_of<BlameLine>(line);
    if (!call.budget.add_element(json_size(*entry), lines->size(), line.effects)) return false;
    lines.push_back(std::move(entry));
    return true;
  }

  // A line that `continues` the last run is only counted; complete_runs() adds its text.
  Result<bool> add_to_runs(Call& call, Draft<BlamePage>& draft, const Line& line,
                           bool continues) const {
    if (continues) {
      return call.budget.add(
          escaped_size("\n") + escaped_size(text_of({line.index, line.index + 1})), line.effects);
    }
    const auto runs = draft[&BlamePage::runs].present();
    const auto commits = draft[&BlamePage::commits].present();
    Served<BlameRun> run = entry_of<BlameRun>(line);
    size_t bytes = 0;
    std::optional<Served<BlamedCommit>> note;
    if (!run->commit.empty() && !commits->contains(run->commit)) {
      TRY(fill_note(note.emplace().edit().as<CommitNote>(), call, *line.commit));
      if (run->previous) (*note)[&BlamedCommit::previous] = run[&BlameRun::previous].take();
      bytes += json_size(run->commit) + json_size(**note) + (commits->empty() ? 1 : 2);
    } else if (!run->commit.empty() && run->previous == commits->at(run->commit).previous) {
      run[&BlameRun::previous] = std::nullopt;
    }
    bytes += json_size(*run);
    if (!call.budget.add_element(bytes, runs->size(), line.effects)) return false;
    if (note) commits.insert(line.commit->id(), std::move(*note));
    runs.push_back(std::move(run));
    return true;
  }

  // Gives each run all its lines. `end` is the index of the line after the page's last.
  void complete_runs(ServedRef<std::vector<BlameRun>> runs, uint32_t end) const {
    for (size_t i = runs->size(); i-- > 0;) {
      const auto begin = static_cast<uint32_t>(runs.at(i)->start_line - 1);
      if (end - begin > 1) runs.at(i)[&BlameRun::text] = file_.text.part(text_of({begin, end}));
      end = begin;
    }
  }

  const Request& request_;
  TextFile file_;
  Lines lines_{""};
  Range asked_;
  std::unique_ptr<Blame> blame_;
};

template const Tool& tool_of<BlameQuery>();

}  // namespace fossick
