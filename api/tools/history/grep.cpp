#include "api/call/make_tool.hpp"
#include "api/tools/history/excerpt.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "base/byte_search.hpp"
#include "diffcore/lines.hpp"
#include "diffcore/tree_diff.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {

void describe(auto& json, const GrepMatch& match) {
  json.field("path", match.path);
  json.field("line", match.line);
  json.field("text", match.text);
  json.optional("before", match.before);
  json.optional("after", match.after);
  json.optional("truncated", match.truncated);
  json.optional("lossy", match.lossy);
}

void describe(auto& json, const GrepFile& file) {
  json.field("path", file.path);
  json.field("count", file.count);
}

void describe(auto& json, const GrepPage& page) {
  json.field("commit", page.commit);
  if (!page.files) json.field("matches", page.matches);
  json.optional("files", page.files);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class GrepQuery {
 public:
  using Request = GrepRequest;
  struct Position {
    uint64_t file = 0;
    uint64_t match = 0;  // Within that file.
    uint64_t matches_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Find the lines that hold a text in the files of one commit. Use it to get the path and "
          "line numbers for show or blame."};

  static void describe(Arguments& arguments, Request& request) {
    arguments.needle(request.needle, {.name = "needle",
                                      .help = "The text.",

                                      .is_required = true});
    arguments.revision(request.revision, revision_or(Argument::Uncommitted::kTracked));
    arguments.paths(request.paths, kPaths);
    arguments.flag(request.ignore_case, kIgnoreCase);
    arguments.number(request.context, {.name = "context",
                                       .help = "Lines before and after.",

                                       .fallback = 0,
                                       .min = 0,
                                       .max = 10});
    arguments.cursor(request.cursor);
    arguments.flag(request.regex, kRegex);
    arguments.live_flag(request.glob, kGlob);
    arguments.flag(request.files_only, {"filesOnly", "Only paths and counts."});
    arguments.flag(request.whole_lines, unlisted("wholeLines"));
    arguments.flag(request.inverts, unlisted("inverts"));
    arguments.flag(request.lists_all, unlisted("listsAll"));
    arguments.flag(request.with_untracked, unlisted("withUntracked"));
    arguments.number(request.wide_context, {.name = "wideContext", .min = 0, .is_unlisted = true});
  }

  static Answer<> check(const Call& /*call*/, const Request& request) {
    if (!request.needle.contains('\n')) return {};
    return Failure(codes::kArgumentsInvalid, "the needle must not hold a line break");
  }

  GrepQuery(const Call& call, const Request& request)
      : request_(request),
        screen_(call.screen),
        attributes_(call.attributes),
        max_file_bytes_(call.limits.output_max_bytes),
        paths_(screen_.select(request.paths, request.glob.has_value())),
        unmatched_(request.paths, request.glob.has_value(), screen_),
        matched_(
            [this](ObjectReader& reader, size_t index) { return match(reader, files_[index]); }) {}

  Answer<> open(Call& call) {
    needle_ =
        TRY(compile_pattern("needle", request_.needle, {request_.regex, request_.ignore_case}));
    const ObjectId tree = TRY(call.load(request_.revision))->tree();
    tree_diff_ = std::make_unique<TreeDiff>(TreePair{.after = tree}, paths_, max_file_bytes_);
    TRY(unmatched_.look_in(call.reader, tree));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<GrepPage>& draft) {
    if (tree_diff_) TRY(scan(call.reader));
    draft[&GrepPage::commit] = call.name_of(request_.revision);
    draft[&GrepPage::unmatched_paths] = unmatched_.served();
    if (request_.files_only) draft[&GrepPage::files].present();
    call.budget.start(json_size(*draft));
    call.budget.label(labels_);
    const std::optional<Position> next = TRY(add_matches(call, draft, from));
    if (next) draft[&GrepPage::unmatched_paths] = std::nullopt;

    draft.citation = {.revisions = {request_.revision},
                      .ranges = {{std::nullopt, "entries", from.matches_served,
                                  from.matches_served + entry_count(*draft)}}};
    for (const std::string& path : request_.paths)
      draft.citation.paths.push_back(unwrapped(screen_.text(path)));
    return next;
  }

  size_t memory() const {
    return vector_memory(files_) + path_bytes_ + table_memory(blobs_) + matched_.memory();
  }

 private:
  enum class Verdict : uint8_t { kUnread, kNoMatch, kMayMatch, kWithheld, kTooLarge };
  struct File {
    std::string path;
    ObjectId blob;
  };
  struct Match {
    uint32_t line;
    uint32_t column;
    uint32_t size;
  };
  // A file that holds the needle.
  struct MatchedFile {
    std::optional<ServedText> path;
    std::unique_ptr<const ServedContent> content;  // Never moves, since `lines` views it.
    Lines lines;
    std::vector<Match> matches;
    bool is_binary = false;

    size_t memory() const {
      return sizeof(MatchedFile) + sizeof(ServedContent) + content->text->capacity() +
             path.value_or("")->size() + lines.size() * sizeof(uint32_t) + vector_memory(matches);
    }
  };

  void add_file(std::string_view path, const Entry& entry) {
    if (screen_.hides_content(path) || paths_.hides(path)) {
      labels_ |= kPathsExcluded;
    } else if (entry.is_regular()) {
      files_.push_back({std::string(path), entry.id});
      path_bytes_ += path.size();
      blobs_.try_emplace(entry.id, Verdict::kUnread);
    }
  }

  Verdict judge(std::string_view content) const {
    if (screen_.withholds(content)) return Verdict::kWithheld;
    if (looks_binary(content) && !request_.whole_lines) return Verdict::kNoMatch;
    if (content.size() > max_file_bytes_) return Verdict::kTooLarge;
    const bool may_match = request_.inverts || request_.lists_all ||
                           screen_.holds_masked_root(content) || needle_.occurs_in(content);
    return may_match ? Verdict::kMayMatch : Verdict::kNoMatch;
  }

  // Reads every file once, since the labels must not depend on the needle. It keeps the files that
  // may match, and those that cannot be read, so that a page can report them.
  Status scan(ObjectReader& reader) {
    TRY(tree_diff_->finish(reader, [this](std::string_view path, const Entry&, const Entry& entry) {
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
        [&](size_t index, const Error& error) {
          note(index,
               error.kind() == ErrorKind::kFiltered ? Verdict::kWithheld : Verdict::kMayMatch);
        }));
    std::erase_if(files_, [this](const File& file) {
      const Verdict verdict = blobs_.at(file.blob);
      labels_ |= label_if(verdict == Verdict::kWithheld, kPathsExcluded) |
                 label_if(verdict == Verdict::kTooLarge, kLargeFilesSkipped);
      return verdict != Verdict::kMayMatch;
    });
    blobs_ = {};
    matched_.resize(files_.size());
    tree_diff_.reset();
    return {};
  }

  static std::vector<Match> other_lines(std::span<const Match> matches, uint32_t count) {
    std::vector<Match> others;
    for (uint32_t line = 0; line < count; ++line) {
      if (matches.empty() || matches.front().line != line)
        others.push_back({line, 0, 0});
      else
        matches = matches.subspan(1);
    }
    return others;
  }

  Result<std::optional<MatchedFile>> match(ObjectReader& reader, const File& file) const {
    const std::optional<bool> marked =
        attributes_ ? TRY(attributes_->of(reader, file.path)).is_binary() : std::nullopt;
    if (marked == true && !request_.whole_lines) return std::nullopt;
    const Result<SharedBytes> blob = reader.read_hashed_blob(file.blob, max_file_bytes_);
    if (!blob.ok()) return blob.error().at("the file ", screen_.quote(file.path));
    if ((looks_binary(blob->view()) && !request_.whole_lines) ||
        screen_.withholds_for_its_form(blob->view()))
      return std::nullopt;
    std::optional<ServedContent> served = screen_.content(std::string(blob->view()));
    if (!served) return std::nullopt;
    auto content = std::make_unique<ServedContent>(std::move(*served));
    const std::string_view text = *content->text;
    Lines lines(text);

    std::vector<Match> matches;
    needle_.visit_matches(text, [&](Pattern::Match match) {
      const uint32_t line = lines.line_at(match.offset);
      matches.push_back({line, static_cast<uint32_t>(match.offset - lines.start_of(line)),
                         static_cast<uint32_t>(match.size)});
      return lines.start_of(line + 1);
    });
    if (request_.inverts) matches = other_lines(matches, lines.size());
    if (matches.empty() && !request_.lists_all) return std::nullopt;
    return MatchedFile{screen_.text(file.path), std::move(content), std::move(lines),
                       std::move(matches),
                       request_.whole_lines && marked.value_or(looks_binary(text))};
  }

  Served<GrepMatch> entry_of(const MatchedFile& file, Match match) const {
    auto entry = Served<GrepMatch>::of(file.path, match.line + 1);
    const auto serve = [&](uint32_t line, size_t column = 0, size_t size = 0) {
      const Excerpt excerpt = request_.whole_lines ? Excerpt{trim_end(file.lines[line], "\n")}
                                                   : Excerpt::of(file.lines[line], column, size);
      if (excerpt.truncated) entry[&GrepMatch::truncated] = true;
      if (file.content->is_lossy && contains(excerpt.text, kReplacementCharacter))
        entry[&GrepMatch::lossy] = true;
      return file.content->text.part(excerpt.text);
    };
    entry[&GrepMatch::text] = serve(match.line, match.column, match.size);
    entry[&GrepMatch::binary] = file.is_binary;
    const auto context =
        static_cast<uint32_t>(request_.wide_context.value_or(request_.context.value()));
    if (context == 0) return entry;
    const auto before = entry[&GrepMatch::before].present();
    const auto after = entry[&GrepMatch::after].present();
    const uint32_t end = std::min(match.line + 1 + context, file.lines.size());
    for (uint32_t line = match.line - std::min(match.line, context); line < end; ++line) {
      if (line != match.line) (line < match.line ? before : after).push_back(serve(line));
    }
    return entry;
  }

  static size_t entry_count(const GrepPage& page) {
    return page.files ? page.files->size() : page.matches.size();
  }

  // A page ends before a file that a partial clone lacks, and the next can pass over that file.
  Answer<std::optional<Position>> add_matches(Call& call, Draft<GrepPage>& draft, Position from) {
    const auto served = [&] { return from.matches_served + entry_count(*draft); };
    size_t index = from.file;
    matched_.begin_page(index);
    for (size_t next = from.match;; ++index, next = 0) {
      const auto found = matched_.seek(call.reader, index, files_.size());
      if (!found.ok()) {
        if (!is_expected(found.error(), call.repository)) return found.error();
        if (entry_count(*draft) > 0) return Position{index, 0, served()};
        return Failure(found.error()).skippable_to(Position{index + 1, 0, served()});
      }
      if (*found == nullptr) return std::nullopt;
      const MatchedFile& file = **found;
      const bool is_last_file = !TRY(matched_.has_any(call.reader, index + 1, files_.size()));
      for (const size_t count = request_.files_only ? 1 : file.matches.size(); next < count;
           ++next) {
        const auto add = [&](auto entries, auto entry) {
          return add_entry(call.budget, entries, std::move(entry),
                           {.is_last = is_last_file && next + 1 == count}, "one match",
                           Position{index, next + 1, served() + 1});
        };
        const bool fits =
            TRY(request_.files_only
                    ? add(draft[&GrepPage::files].present(),
                          Served<GrepFile>::of(file.path, file.matches.size(), file.is_binary))
                    : add(draft[&GrepPage::matches], entry_of(file, file.matches[next])));
        if (!fits) return Position{index, next, served()};
      }
    }
  }

  const Request& request_;
  const Screen& screen_;
  const std::shared_ptr<const Attributes> attributes_;
  const size_t max_file_bytes_;
  Pattern needle_{" "};  // Until open().
  const PathSet paths_;
  UnmatchedPaths unmatched_;
  std::unique_ptr<TreeDiff> tree_diff_;  // Null once the files are scanned.
  std::vector<File> files_;
  size_t path_bytes_ = 0;
  HashMap<ObjectId, Verdict> blobs_;
  Labels labels_ = 0;
  ReadAhead<MatchedFile> matched_;
};

template const Tool& tool_of<GrepQuery>();

}  // namespace fossick
