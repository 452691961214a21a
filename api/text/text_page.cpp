#include "api/text/text_page.hpp"

#include "api/text/text_pages.hpp"
#include "odb/abbreviator.hpp"

namespace fossick {
namespace {

class StringOutput final : public TextOutput {
 public:
  void print(std::string_view more, std::string_view /*style*/) override { text += more; }
  void note(std::string_view message) override {
    notes.emplace_back(message.substr(message.rfind("note: ", 16) + 6));
  }
  bool has_colour() const override { return false; }

  std::string text;
  std::vector<std::string> notes;
};

}  // namespace

// The first line is one JSON object, so that no text of the repository can pass for a part of it.
std::string text_page(const Reply& reply, Call& call) {
  Abbreviator ids(call.repository.objects(), call.screen.grants().sealed);
  const size_t length = std::max(call.limits.revision_min_hex_chars,
                                 call.screen.grants().sealed ? ids.usual_length() : 0);
  StringOutput output;
  Notes notes;
  TextPages pages(output, notes, {.is_for_model = true, .shorten = [&](std::string_view id) {
                                    return ids.shorten(id, length);
                                  }});
  if (!pages.print(reply)) return reply.text;
  pages.finish();
  notes.print(output);

  const Citation& citation = reply.citation;
  Json first = Json::Object();
  if (citation.next_cursor) first.add("nextCursor", *citation.next_cursor);
  if (!citation.labels.empty()) first.add("labels", Json::array_of(citation.labels));
  if (citation.excluded_path_count > 0)
    first.add("excludedPathCount", citation.excluded_path_count.value());
  if (const auto* search = std::get_if<SearchPage>(&reply.page))
    first.add("scanned", search->scan_range.end);
  if (const auto* shown = std::get_if<ShowPage>(&reply.page);
      shown != nullptr && !reply.other_page.has_value()) {
    first.add("totalBytes", shown->bytes.total);
    if (shown->lines)
      first.add("startLine", shown->lines->start).add("totalLines", shown->lines->total);
  }
  if (const auto* log = std::get_if<LogPage>(&reply.page); log != nullptr && log->followed_lines)
    first.add("startLine", log->followed_lines->start).add("endLine", log->followed_lines->end);
  if (!output.notes.empty()) first.add("notes", Json::array_of(output.notes));
  return concat(first.dump(), '\n', output.text);
}

}  // namespace fossick
