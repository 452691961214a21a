#include "api/call/make_tool.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/text_file.hpp"

namespace fossick {

void describe(auto& json, const ShowPage& page) {
  json.field("commit", page.commit);
  json.field("path", page.path);
  describe_piece(json, page.bytes);
  describe_part(json, page.lines, [&json](const Piece& lines) {
    json.field("startLine", lines.start);
    json.field("endLine", lines.end);
    json.field("totalLines", lines.total);
  });
  json.field("text", page.text);
  json.optional("lossy", page.lossy);
  json.optional("encoding", page.encoding);
  describe_ending(json, page);
}

class ShowQuery {
 public:
  using Request = ShowRequest;
  struct Position {
    uint64_t bytes_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Read a text file, or some of its lines, as it was at a commit. Use it to see the old "
          "behaviour before a change.",
      .group = ToolGroup::kCoreHistory};

  static void describe(Arguments& arguments, Request& request) {
    arguments.file(request.path, kFilePath);
    arguments.revision(request.revision, revision_or(Argument::Uncommitted::kUntracked));
    arguments.line(request.start_line,
                   {.name = "startLine", .help = kStartLineHelp, .zero_is_filler = true});
    arguments.line(request.end_line,
                   {.name = "endLine", .help = kEndLineHelp, .zero_is_filler = true});
    arguments.flag(request.lossy, kLossy);
    arguments.cursor(request.cursor);
    arguments.text(request.function, kFunction);
    arguments.number(request.stage, {.name = "stage", .max = 3, .is_unlisted = true});
  }

  static Answer<> check(const Call& /*call*/, const Request& request) {
    return AskedLines::of(request).check();
  }

  ShowQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    file_ = TRY(TextFile::read(call, request_.revision, request_.path, request_.lossy,
                               static_cast<size_t>(request_.stage.value_or(0))));
    asked_ = *file_.text;
    if (AskedLines::of(request_).is_set()) {
      const Lines& lines = lines_.emplace(*file_.text);
      asked_ = lines.text_of(TRY(AskedLines::of(request_).within(file_, lines, true)));
    }
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<ShowPage>& draft) const {
    const std::string_view rest = asked_.substr(from.bytes_served);
    draft[&ShowPage::commit] = file_.revision;
    draft[&ShowPage::path] = file_.path;
    draft[&ShowPage::lossy] = file_.lossy;
    draft[&ShowPage::encoding] = file_.encoding;
    locate(draft, rest);  // No piece has wider numbers.
    call.budget.start(json_size(*draft));
    const std::string_view piece = call.budget.add_text(rest, {.is_last = true});
    if (piece.empty() && !rest.empty()) return call.budget.overflow("one character", 6);
    draft[&ShowPage::text] = file_.text.part(piece);
    locate(draft, piece);

    draft.citation = file_.cite("bytes", draft->bytes.start, draft->bytes.end);
    if (piece.size() == rest.size()) return std::nullopt;
    return Position{from.bytes_served + piece.size()};
  }

  size_t memory() const {
    return file_.text->capacity() + (lines_ ? lines_->size() * sizeof(uint32_t) : 0);
  }

 private:
  void locate(Draft<ShowPage>& draft, std::string_view piece) const {
    const auto start = static_cast<size_t>(piece.data() - file_.text->data());
    const size_t end = start + piece.size();
    draft[&ShowPage::bytes] = Piece{start, end, file_.text->size()};
    if (!lines_ || lines_->size() == 0) return;
    draft[&ShowPage::lines] =
        Piece{lines_->line_at(start) + 1, lines_->line_at(end - 1) + 1, lines_->size()};
  }

  const Request& request_;
  TextFile file_;
  std::string_view asked_;
  std::optional<Lines> lines_;
};

template const Tool& tool_of<ShowQuery>();

}  // namespace fossick
