#include "api/tools/recall/journal_files.hpp"

#include "base/encoding.hpp"
#include "base/hash_map.hpp"
#include "base/json.hpp"
#include "base/platform/file.hpp"
#include "odb/config.hpp"

namespace fossick {
namespace {

// For YYYY-MM.md and YYYY-MM-N.md: a key that sorts them by age.
std::optional<std::pair<std::string_view, unsigned>> month_and_part(std::string_view name) {
  constexpr size_t kMonthSize = 7;
  const std::string_view month = name.substr(0, kMonthSize);
  if (month.size() < kMonthSize || !parse_number<unsigned>(month.substr(0, 4)) || month[4] != '-' ||
      !parse_number<unsigned>(month.substr(5)) || !name.ends_with(".md")) {
    return std::nullopt;
  }
  name = name.substr(kMonthSize, name.size() - kMonthSize - 3);
  const auto part = skip_prefix(name, "-") ? parse_number<unsigned>(name) : std::nullopt;
  if (!part && !name.empty()) return std::nullopt;
  return std::pair(month, part.value_or(1));
}

std::vector<std::string> months_among(std::vector<std::string> names) {
  std::erase_if(names, [](const std::string& name) { return !month_and_part(name); });
  std::ranges::sort(names, {}, month_and_part);
  return names;
}

std::string origin_of(const Layout& repository) {
  const Result<FileBytes> file = repository.roots.read_optional(repository.common_dir, "config");
  const auto config = parse_config(file.ok() ? file->view() : "");
  if (!config.ok()) return "";
  const auto url = std::ranges::find_if(*config, [](const ConfigEntry& entry) {
    return entry.is("remote", "url") && entry.subsection == "origin";
  });
  return url == config->end() ? "" : normalise_origin(url->value.value_or(""));
}

}  // namespace

std::string normalise_origin(std::string_view url) {
  const size_t scheme_end = url.find("://");
  const bool is_scp_form = scheme_end == kNotFound && url.find(':') < url.find('/');
  if (scheme_end != kNotFound) url.remove_prefix(scheme_end + 3);
  std::string_view host = take_until(url, is_scp_form ? ':' : '/');
  host.remove_prefix(host.rfind('@') + 1);
  std::string origin =
      lower_case(concat(take_until(host, ':'), '/', trim_start(trim_end(url, "/"), "/")));
  if (origin.ends_with(".git")) origin.resize(origin.size() - 4);
  return origin;
}

std::string JournalFiles::read(const std::string& folder, std::string_view name) {
  const Result<std::string> bytes = read_without_link(concat(folder, '/', name), bytes_left_);
  std::string converted;
  const Result<std::string_view> text =
      bytes.ok() ? as_plain_text(*bytes, converted) : bytes.error();
  if (bytes.ok()) bytes_left_ -= bytes->size();
  if (text.ok()) return std::string(*text);
  if (text.error().kind() != ErrorKind::kMissing) last_error_ = text.error().at(name).message();
  return "";
}

std::vector<std::string> JournalFiles::list(const std::string& folder, std::string_view name) {
  const std::string path = concat(folder, '/', name);
  auto names =
      link_target(path) ? invalid("it is a symbolic link") : list_directory(open_for_reading(path));
  if (names.ok()) return names.take();
  last_error_ = names.error().at(name).message();
  return {};
}

void JournalFiles::add_own(const std::string& folder, std::string_view name) {
  add_own_text(read(folder, name));
}

void JournalFiles::add_archives(const std::string& folder) {
  for (const std::string& name : months_among(list(folder, "history"))) {
    add_own(folder, "history/" + name);
  }
  add_own(folder, concat(kJournalName, ".rotating"));
}

void JournalFiles::add_library(const std::string& library, const Layout& repository) {
  merges_by_id_ = true;
  const std::string origin = origin_of(repository);
  for (const std::string& key :
       origin.empty() ? std::vector<std::string>() : list(library, "repos")) {
    if (link_target(concat(library, "/repos/", key))) continue;
    const Result<Json> about = Json::parse(read(library, concat("repos/", key, "/.repo.json")));
    if (!about.ok() || normalise_origin((*about)["origin"].text()) != origin) continue;
    for (const std::string& machine : list(library, concat("repos/", key, "/history"))) {
      const std::string shelf = concat("repos/", key, "/history/", machine);
      for (const std::string& name : months_among(list(library, shelf))) {
        files_.push_back({read(library, concat(shelf, '/', name)), machine});
      }
    }
  }
}

std::vector<JournalEntry> JournalFiles::entries() const {
  std::vector<JournalEntry> all;
  for (const auto& [text, machine] : files_) {
    std::vector<JournalEntry> parsed = parse_journal(text);
    // A shared entry ends in its machine's label, unless it is still being written.
    if (machine && !parsed.empty() && parsed.back().machine != machine) parsed.pop_back();
    for (JournalEntry& entry : parsed) all.emplace_back(std::move(entry)).machine = machine;
  }
  std::ranges::reverse(all);
  std::ranges::stable_sort(all, std::greater(), &JournalEntry::timestamp);
  if (!merges_by_id_) return all;

  HashSet<std::string> own;
  for (const JournalEntry& entry : all) {
    if (!entry.machine) own.insert(entry.id);
  }
  HashSet<std::string> kept;
  std::vector<JournalEntry> merged;
  for (JournalEntry& entry : all) {
    if (entry.machine && own.contains(entry.id)) continue;
    if (kept.insert(entry.id).second) merged.push_back(std::move(entry));
  }
  return merged;
}

}  // namespace fossick
