#include "api/tools/recall/entry_pages.hpp"

#include <ranges>

#include "base/quick_hash.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// Cuts the units [begin, end) out of an entry's members, which it must be given in order.
class UnitWindow {
 public:
  UnitWindow(size_t begin, size_t end, const Screen& screen)
      : begin_(begin), end_(end), screen_(screen) {}

  // A character belongs to the window that has its last byte.
  ServedText cut(std::string_view text) {
    const auto [begin, end] = advance(text.size());
    return served(std::string(utf8_prefix(text, end).substr(utf8_prefix(text, begin).size())));
  }

  void cut(std::span<const std::string> items, ServedRef<std::vector<std::string>> part) {
    const auto [begin, end] = advance(items.size());
    for (const std::string& item : items.first(end).subspan(begin)) part.push_back(served(item));
  }

  // JSON that is cut would not parse, so a piece of it becomes {"_raw": text}.
  ServedText cut_json(std::string_view json) {
    ServedText piece = cut(json);
    if (piece->size() == json.size()) return piece;
    return piece->empty() ? "null" : served(Json().add("_raw", *piece).dump());
  }

  ServedText served(std::string text) const { return screen_.text(std::move(text)).value_or(""); }

 private:
  std::pair<size_t, size_t> advance(size_t size) {
    const std::pair within(std::min(begin_, size), std::min(end_, size));
    begin_ -= within.first;
    end_ -= within.second;
    return within;
  }

  size_t begin_;
  size_t end_;
  const Screen& screen_;
};

Served<HistoryEntry> part_of(const HistoryEntry& whole, UnitWindow window) {
  Served<HistoryEntry> part;
  part[&HistoryEntry::id] = window.served(whole.id);
  part[&HistoryEntry::timestamp] = window.served(whole.timestamp);
  if (whole.machine) part[&HistoryEntry::machine] = window.served(*whole.machine);
  part[&HistoryEntry::withheld] = whole.withheld;
  part[&HistoryEntry::intent] = window.cut(whole.intent);
  part[&HistoryEntry::action] = window.cut(whole.action);
  part[&HistoryEntry::outcome] = window.cut(whole.outcome);
  window.cut(whole.tags, part[&HistoryEntry::tags]);
  window.cut(whole.files.value(), part[&HistoryEntry::files].present());
  part[&HistoryEntry::metadata_json] = window.cut_json(whole.metadata_json.value());
  return part;
}

}  // namespace

Answer<std::optional<EntryPosition>> add_entry_part(Served<HistoryPage>& page,
                                                    const Served<HistoryEntry>& entry,
                                                    EntryPosition from, const PageBudget& budget,
                                                    const Screen& screen) {
  const uint64_t hash = quick_hash(to_json(*entry));
  if (from.unit > 0 && from.content_hash != hash)
    return Failure(codes::kCursorInvalid, "the entry has changed since its first page");
  const size_t before_metadata = entry->intent.size() + entry->action.size() +
                                 entry->outcome.size() + entry->tags.size() +
                                 entry->files.value().size();
  const size_t units = before_metadata + entry->metadata_json.value().size();
  const auto fits = [&](size_t end) {
    page[&HistoryPage::entries].truncate(0);
    page[&HistoryPage::entries].push_back(part_of(*entry, {from.unit, end, screen}));
    return json_size(*page) <= budget.room({.is_last = end == units});
  };
  const size_t most = from.unit + budget.room({.is_last = true});
  if (units <= most && fits(units)) return std::nullopt;

  page[&HistoryPage::instruction] = "The entry goes on. Pass nextCursor as cursor for the rest.";
  // Metadata is cut only if it does not fit a page of its own.
  const size_t last = std::min(most, from.unit < before_metadata ? before_metadata : units - 1);
  const auto ends = std::views::iota(from.unit + 1, last + 1);
  const auto taken = static_cast<size_t>(std::ranges::partition_point(ends, fits) - ends.begin());
  if (!fits(from.unit + std::max<size_t>(taken, 1)))
    return budget.overflow("one item of this entry", json_size(*page));
  return EntryPosition{from.unit + taken, hash};
}

}  // namespace fossick
