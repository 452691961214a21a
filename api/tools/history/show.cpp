#include "api/call/reply_json.hpp"
#include "api/tools/history/text_file.hpp"
#include "api/tools/history/tools.hpp"

namespace fossick {
namespace {

// Position: the bytes of the asked part that earlier pages served.
class ShowQuery final : public Query {
 public:
  explicit ShowQuery(TextFile file) : file_(std::move(file)), asked_(file_.text) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    auto query = std::make_unique<ShowQuery>(TRY(read_text_file(call, request)));
    if (request.has("startLine") || request.has("endLine")) {
      const Lines& lines = query->lines_.emplace(query->file_.text);
      query->asked_ = lines.text_of(TRY(asked_lines(request, lines, true)));
    }
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    const std::string_view rest = asked_.substr(position[0]);
    ShowPage page{.commit = file_.commit->id().hex(),
                  .path = file_.path,
                  .lossy = file_.lossy,
                  .encoding = file_.encoding};
    locate(page, rest);  // No piece has wider numbers.
    call.budget.start(json_size(page));
    const std::string_view piece = call.budget.add_text(rest, {.is_last = true});
    if (piece.empty() && !rest.empty()) return call.budget.overflow("one character", 6);
    page.text = piece;
    locate(page, piece);

    Draft draft{.citation = file_.cite("bytes", page.bytes.start, page.bytes.end)};
    if (piece.size() < rest.size()) draft.next = {position[0] + piece.size()};
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override {
    return file_.text.capacity() + (lines_ ? lines_->size() * sizeof(uint32_t) : 0);
  }

 private:
  void locate(ShowPage& page, std::string_view piece) const {
    const auto start = static_cast<size_t>(piece.data() - file_.text.data());
    const size_t end = start + piece.size();
    page.bytes = {start, end, file_.text.size()};
    if (lines_)
      page.lines = {lines_->line_at(start) + 1, lines_->line_at(end - 1) + 1, lines_->size()};
  }

  const TextFile file_;
  std::string_view asked_;
  std::optional<Lines> lines_;
};

constexpr auto kShowArguments = std::to_array<Argument>({
    kFileArgument,
    kRevisionArgument,
    {.name = "startLine",
     .kind = Argument::Kind::kLine,
     .description = "First line, from 1.",
     .zero_is_filler = true},
    {.name = "endLine",
     .kind = Argument::Kind::kLine,
     .description = kEndLineArgument.description,
     .zero_is_filler = true},
    kLossyArgument,
    kCursorArgument,
});

}  // namespace

const Tool kShowTool = {"history_show",
                        "Read a text file, or some of its lines, as it was at a commit. Use it to "
                        "see the old behaviour before a change.",
                        kShowArguments, ShowQuery::open};

}  // namespace fossick
