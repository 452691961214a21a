#include "worktree/attributes.hpp"

#include <ranges>

#include "base/c_quote.hpp"
#include "base/encoding.hpp"
#include "odb/tree.hpp"

namespace fossick {
namespace {

constexpr std::array<std::string_view, PathAttributes::kCount> kAttributeNames = {
    "diff", "text", "crlf", "eol", "working-tree-encoding", "filter", "ident"};
constexpr std::string_view kBlanks = " \t\r";

std::string_view take_blank_separated(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(kBlanks));
  line = trim_start(line.substr(word.size()), kBlanks);
  return word;
}

std::string take_pattern(std::string_view& line) {
  for (size_t end = 1; line.starts_with('"') && end < line.size();
       end += line[end] == '\\' ? 2 : 1) {
    if (line[end] != '"') continue;
    std::optional<std::string> unquoted = c_unquote(line.substr(0, end + 1));
    if (!unquoted) break;
    line = trim_start(line.substr(end + 1), kBlanks);
    return std::move(*unquoted);
  }
  return std::string(take_blank_separated(line));
}

bool is_attribute_name(std::string_view name) {
  return !name.empty() && name.front() != '-' && std::ranges::all_of(name, [](char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '.' || c == '_';
  });
}

}  // namespace

std::pair<std::string, std::string> parse_assignment(std::string_view word) {
  const bool has_value = word.contains('=');
  std::string_view name = take_until(word, '=');
  if (skip_prefix(name, "!")) return {std::string(name), ""};
  if (skip_prefix(name, "-")) return {std::string(name), std::string(PathAttributes::kUnset)};
  return {std::string(name), std::string(has_value ? word : PathAttributes::kSet)};
}

Attributes::List::List(std::string_view text, bool ignores_case) {
  constexpr size_t kLongestLine = 2047;
  skip_prefix(text, kUtf8Mark);
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    if (line.empty() || line.size() > kLongestLine || line.starts_with('#')) continue;
    const std::string pattern = take_pattern(line);
    Assignments assignments;
    while (!line.empty()) assignments.push_back(parse_assignment(take_blank_separated(line)));
    if (!std::ranges::all_of(assignments, is_attribute_name, &Assignments::value_type::first))
      continue;
    if (std::string_view name = pattern; skip_prefix(name, "[attr]")) {
      macros.emplace_back(name, std::move(assignments));
    } else if (!pattern.starts_with('!')) {
      rules.emplace_back(PathRule(pattern, ignores_case), std::move(assignments));
    }
  }
}

// Gathers assignments from the weightiest down, so the first for each name counts.
class Attributes::Decision {
 public:
  explicit Decision(std::array<const List*, 3> with_macros) : with_macros_(with_macros) {}

  void add(const List& list, std::string_view path, bool is_folder) {
    for (const auto& [rule, assignments] : list.rules | std::views::reverse) {
      if (rule.matches(path, is_folder)) assign(assignments);
    }
  }

  std::string_view operator[](std::string_view name) const {
    const auto found = std::ranges::find(decided_, name, &Decided::first);
    return found == decided_.end() ? std::string_view() : found->second;
  }

 private:
  using Decided = std::pair<std::string_view, std::string_view>;

  // NOLINTNEXTLINE(misc-no-recursion): each name is assigned once.
  void assign(const List::Assignments& assignments) {
    constexpr size_t kMaxNames = 256;
    for (const auto& [name, value] : assignments | std::views::reverse) {
      if (decided_.size() == kMaxNames || std::ranges::contains(decided_, name, &Decided::first))
        continue;
      decided_.emplace_back(name, value);
      if (const auto* macro = value == PathAttributes::kSet ? find_macro(name) : nullptr)
        assign(*macro);
    }
  }

  const List::Assignments* find_macro(std::string_view name) const {
    for (const List* list : with_macros_) {
      for (const auto& [known, assignments] : list->macros | std::views::reverse) {
        if (known == name) return &assignments;
      }
    }
    return nullptr;
  }

  std::array<const List*, 3> with_macros_;
  std::vector<Decided> decided_;
};

Result<const Attributes::General*> Attributes::general() const {
  return general_.get([this]() -> Result<General> {
    const CheckoutSettings& own = *TRY(settings());
    return General{
        {.list = List("[attr]binary -diff -merge -text\n" + own.attributes, own.ignores_case)},
        List(own.overriding_attributes, own.ignores_case)};
  });
}

Result<std::string> Attributes::read(ObjectReader& reader, std::string_view folder,
                                     const Level& level) const {
  constexpr std::string_view kName = ".gitattributes";
  if (reads_work_tree_) {
    FolderOpener folders(repository_.layout().work_tree.value());
    Result<std::string> text = folders.read(concat(folder, kName), kMaxRuleFileBytes);
    if (text.ok() || text.error().kind() != ErrorKind::kMissing) return text;
  }
  const Entry stored = TRY(read_tree_entry(reader, level.tree, kName));
  if (!stored.is_regular()) return std::string();
  return std::string(TRY(reader.read(stored.id, ObjectType::kBlob, kMaxRuleFileBytes)).view());
}

// NOLINTNEXTLINE(misc-no-recursion): a path has few segments.
Result<const Attributes::Level*> Attributes::level_of(ObjectReader& reader,
                                                      std::string_view folder) const {
  if (const Lock lock(mutex_); true) {
    if (const auto known = levels_.find(folder); known != levels_.end()) return &known->second;
  }
  Level level{&TRY(general())->users, folder.size()};
  if (std::string_view path = folder; skip_suffix(path, "/")) {
    level.above = TRY(level_of(reader, folder_part(path)));
    level.tree = TRY(read_tree_entry(reader, level.above->tree, base_name(path))).folder_id();
  } else if (!commit_.empty()) {
    level.tree = TRY(read_commit_tree(reader, commit_));
  }
  // A partial clone may lack the file.
  const Result<std::string> text = read(reader, folder, level);
  if (!text.ok() && text.error().kind() != ErrorKind::kMissing)
    return text.error().at("a .gitattributes");
  if (text.ok()) level.text = *text;
  level.list = List(level.text, TRY(settings())->ignores_case);
  const Lock lock(mutex_);
  return &levels_.emplace(folder, std::move(level)).first->second;
}

bool Attributes::is_current(ObjectReader& reader) const {
  const CheckoutSettings* old = settings_.peek();
  if (old == nullptr) return true;
  const Result<CheckoutSettings> now = CheckoutSettings::read(repository_);
  if (!now.ok() || now->attributes != old->attributes ||
      now->overriding_attributes != old->overriding_attributes)
    return false;
  const Lock lock(mutex_);
  return std::ranges::all_of(levels_, [&](const auto& known) {
    const Result<std::string> text = read(reader, known.first, known.second);
    return (text.ok() ? *text : "") == known.second.text;
  });
}

Result<Attributes::Decision> Attributes::decide(ObjectReader& reader, std::string_view path) const {
  const bool is_folder = skip_suffix(path, "/");
  const General& all = *TRY(general());
  const bool is_bare = !repository_.layout().work_tree;
  const Level* level = is_bare ? &all.users : TRY(level_of(reader, folder_part(path)));
  const Level* top = level;
  while (top->path_size > 0) top = top->above;
  Decision decision({&all.overriding, &top->list, &all.users.list});
  decision.add(all.overriding, path, is_folder);
  for (; level != nullptr; level = level->above)
    decision.add(level->list, path.substr(level->path_size), is_folder);
  return decision;
}

Result<PathAttributes> Attributes::of(ObjectReader& reader, std::string_view path) const {
  const Decision decision = TRY(decide(reader, path));
  PathAttributes heeded;
  std::ranges::transform(kAttributeNames, heeded.values_.begin(),
                         [&](std::string_view name) { return decision[name]; });
  return heeded;
}

Result<std::string_view> Attributes::value_of(ObjectReader& reader, std::string_view path,
                                              std::string_view name) const {
  return TRY(decide(reader, path))[name];
}

}  // namespace fossick
