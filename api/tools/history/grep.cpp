#include "api/call/reply_json.hpp"
#include "api/tools/history/excerpt.hpp"
#include "api/tools/history/tools.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "base/byte_search.hpp"
#include "diffcore/lines.hpp"
#include "diffcore/tree_diff.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {
namespace {

// A file that holds the needle, with its text as served.
struct MatchedFile {
  struct Match {
    uint32_t line;
    uint32_t column;
  };

  std::optional<std::string> path;
  std::unique_ptr<const std::string> text;  // Never moves, since `lines` views it.
  Lines lines;
  bool lossy = false;
  std::vector<Match> matches;

  size_t memory() const {
    return text->size() + lines.size() * sizeof(uint32_t) + vector_memory(matches);
  }

  GrepMatch entry(Match match, size_t needle_size, uint32_t context) const {
    GrepMatch entry{.path = path, .line = match.line + 1};
    const auto serve = [&](uint32_t line, size_t column, size_t size) {
      Excerpt excerpt = Excerpt::of(lines[line], column, size);
      entry.truncated |= excerpt.truncated;
      entry.lossy |= lossy && contains(excerpt.text, kReplacementCharacter);
      return std::move(excerpt.text);
    };
    const auto serve_all = [&](uint32_t begin, uint32_t end) {
      std::vector<std::string> texts;
      for (uint32_t line = begin; line < end; ++line) texts.push_back(serve(line, 0, 0));
      return texts;
    };
    entry.text = serve(match.line, match.column, needle_size);
    if (context > 0) {
      entry.before = serve_all(match.line - std::min(match.line, context), match.line);
      entry.after = serve_all(match.line + 1, std::min(match.line + 1 + context, lines.size()));
    }
    return entry;
  }
};

// Position: a file, one of its matches, and the matches that earlier pages served.
class GrepQuery final : public Query {
 public:
  GrepQuery(const Call& call, const Request& request, const ObjectId& tree)
      : screen_(call.screen),
        max_file_bytes_(call.limits.output_max_bytes),
        ignores_case_(request.flag("ignoreCase")),
        needle_(ignores_case_ ? lower_case(request.text("needle")) : request.text("needle")),
        context_(static_cast<uint32_t>(request.number("context").value())),
        citation_{.revisions = {request.text("revision")}},
        paths_(screen_.select(request.texts("paths"))),
        tree_diff_({.after = tree}, paths_, call.limits.output_max_bytes),
        matched_(
            [this](ObjectReader& reader, size_t index) { return match(reader, files_[index]); }) {
    for (const std::string& path : request.texts("paths"))
      citation_.paths.push_back(screen_.serve(path));
  }

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    const Commit& commit =
        *TRY(call.commits->table()->load(call.reader, request.commit("revision")));
    auto query = std::make_unique<GrepQuery>(call, request, commit.tree());
    UnmatchedPaths unmatched(request.texts("paths"), call.screen);
    TRY(unmatched.look_in(call.reader, commit.tree()));
    query->unmatched_paths_ = unmatched.served();
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    if (!is_scanned_) TRY(scan(call.reader));
    GrepPage page{.commit = citation_.revisions.front(), .unmatched_paths = unmatched_paths_};
    call.budget.start(json_size(page));
    call.budget.label(labels_);
    const std::optional<Position> next = TRY(fill(call, page.matches, position));

    if (next) page.unmatched_paths.reset();
    Draft draft{.citation = citation_, .next = next};
    draft.citation.ranges = {
        {std::nullopt, "entries", position[2], position[2] + page.matches.size()}};
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return file_bytes_ + table_memory(blobs_) + matched_.memory(); }

 private:
  enum class Verdict : uint8_t { kUnread, kNoMatch, kMayMatch, kWithheld, kTooLarge };
  struct File {
    std::string path;
    ObjectId blob;
  };

  void add_file(std::string_view path, const Entry& entry) {
    if (screen_.excludes(path)) {
      labels_ |= kPathsExcluded;
    } else if (entry.is_regular()) {
      files_.push_back({std::string(path), entry.id});
      file_bytes_ += sizeof(File) + path.size();
      blobs_.try_emplace(entry.id, Verdict::kUnread);
    }
  }

  Verdict judge(std::string_view content) const {
    if (screen_.withholds(content)) return Verdict::kWithheld;
    if (looks_binary(content)) return Verdict::kNoMatch;
    if (content.size() > max_file_bytes_) return Verdict::kTooLarge;
    const bool may_match = screen_.holds_masked_root(content) ||
                           contains(ignores_case_ ? lower_case(content) : content, needle_);
    return may_match ? Verdict::kMayMatch : Verdict::kNoMatch;
  }

  // Reads every file once, since the label must not depend on the needle. Those that may match
  // stay, and so do those that cannot be read, for a page to report.
  Status scan(ObjectReader& reader) {
    TRY(tree_diff_.finish(reader, [this](std::string_view path, const Entry&, const Entry& entry) {
      add_file(path, entry);
      return true;
    }));
    std::vector<ObjectId> ids;
    for (const auto& [id, verdict] : blobs_) {
      if (verdict == Verdict::kUnread) ids.push_back(id);
    }
    const auto note = [&](size_t index, Verdict verdict) {
      blobs_.find(ids[index]).value() = verdict;
    };
    TRY(reader.visit_blobs(
        ids,
        [&](const BlobVisit& blob) {
          if (blob.wanted) note(*blob.wanted, judge(blob.bytes));
          return false;
        },
        [&](size_t index, const Error&) { note(index, Verdict::kMayMatch); }));
    std::erase_if(files_, [this](const File& file) {
      const Verdict verdict = blobs_.at(file.blob);
      labels_ |= label_if(verdict == Verdict::kWithheld, kPathsExcluded) |
                 label_if(verdict == Verdict::kTooLarge, kLargeFilesSkipped);
      return verdict != Verdict::kMayMatch;
    });
    blobs_ = {};
    matched_.resize(files_.size());
    is_scanned_ = true;
    return {};
  }

  Result<std::optional<MatchedFile>> match(ObjectReader& reader, const File& file) const {
    const Result<SharedBytes> blob = reader.read_hashed_blob(file.blob, max_file_bytes_);
    if (!blob.ok()) return blob.error().at("the file ", screen_.quote(file.path));
    if (looks_binary(blob->view()) || screen_.withholds(blob->view())) return std::nullopt;
    auto text = std::make_unique<std::string>(blob->view());
    const bool lossy = screen_.clean(*text);
    Lines lines(*text);

    const std::string folded = ignores_case_ ? lower_case(*text) : "";
    const std::string_view searched = ignores_case_ ? folded : *text;
    std::vector<MatchedFile::Match> matches;
    for (size_t at = find_bytes(searched, needle_); at != kNotFound;) {
      const uint32_t line = lines.line_at(at);
      matches.push_back({line, static_cast<uint32_t>(at - lines.start_of(line))});
      at = find_bytes(searched, needle_, lines.start_of(line + 1));
    }
    if (matches.empty()) return std::nullopt;
    return MatchedFile{screen_.serve(file.path), std::move(text), std::move(lines), lossy,
                       std::move(matches)};
  }

  // A page ends before a file that a partial clone lacks, and the next can pass over it.
  Answer<std::optional<Position>> fill(Call& call, std::vector<GrepMatch>& entries,
                                       const Position& position) {
    size_t index = position[0];
    matched_.begin_page(index);
    for (size_t next = position[1];; ++index, next = 0) {
      const auto found = matched_.seek(call.reader, index, files_.size());
      if (!found.ok()) {
        if (!is_expected(found.error(), call.repository)) return found.error();
        if (!entries.empty()) return Position{index, 0, position[2] + entries.size()};
        return Failure(found.error()).skippable_to(Position{index + 1, 0, position[2]});
      }
      if (!*found) return std::nullopt;
      const MatchedFile& file = **found;
      const bool is_last_file = !TRY(matched_.has_any(call.reader, index + 1, files_.size()));
      for (; next < file.matches.size(); ++next) {
        const bool is_last = is_last_file && next + 1 == file.matches.size();
        const bool fits = TRY(add_entry(
            call.budget, entries, file.entry(file.matches[next], needle_.size(), context_),
            {.is_last = is_last}, "one match", Position{index, next + 1, position[2] + 1}));
        if (!fits) return Position{index, next, position[2] + entries.size()};
      }
    }
  }

  const Screen& screen_;
  const size_t max_file_bytes_;
  const bool ignores_case_;
  const std::string needle_;
  const uint32_t context_;
  Citation citation_;
  std::optional<std::vector<std::string>> unmatched_paths_;
  const PathSet paths_;
  TreeDiff tree_diff_;
  std::vector<File> files_;
  size_t file_bytes_ = 0;
  HashMap<ObjectId, Verdict> blobs_;
  bool is_scanned_ = false;
  Labels labels_ = 0;
  ReadAhead<MatchedFile> matched_;
};

Answer<> check_grep_needle(const Call& /*call*/, const Request& request) {
  if (request.text("needle").find('\n') == kNotFound) return {};
  return Failure(codes::kArgumentsInvalid, "the needle must not hold a line break");
}

constexpr auto kGrepArguments = std::to_array<Argument>({
    {"needle", Argument::Kind::kNeedle, "Literal text; no regex.", true},
    kRevisionArgument,
    kPathsArgument,
    {"ignoreCase", Argument::Kind::kFlag, "Ignore ASCII case."},
    {.name = "context",
     .kind = Argument::Kind::kNumber,
     .description = "Lines before and after.",
     .fallback = "0",
     .min = 0,
     .max = 10},
    kCursorArgument,
});

}  // namespace

const Tool kGrepTool = {"history_grep",
                        "Find the lines that hold a text in the files of one commit. Use it to get "
                        "the path and line numbers for show or blame.",
                        kGrepArguments, GrepQuery::open, check_grep_needle};

}  // namespace fossick
