#include "frontends/cli/typed/attribute_paths.hpp"

#include <ranges>

#include "diffcore/pathspec.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

// Removes the magic `attr` from a pathspec, and returns what it asks for.
Attributes::List::Assignments take_wanted(std::string& typed) {
  Attributes::List::Assignments wanted;
  std::string_view rest = typed;
  if (!skip_prefix(rest, ":(") || !rest.contains(')')) return wanted;
  std::vector<std::string_view> others;
  for (std::string_view word : split(take_until(rest, ')'), ',')) {
    if (!skip_prefix(word, "attr:"))
      others.push_back(word);
    else
      wanted.append_range(split(word, ' ') | std::views::transform(parse_assignment));
  }
  typed = concat(":(", join(others, ","), ')', rest);
  return wanted;
}

}  // namespace

Answer<const Attributes*> granted_attributes(const Invocation& run) {
  if (!run.call.attributes) return wrong_usage("attributes are off; --attributes turns them on");
  return run.call.attributes.get();
}

Answer<AttributePaths> AttributePaths::take(const Invocation& run,
                                            std::vector<std::string>& typed) {
  AttributePaths taken;
  if (!has_pathspecs(run) || run.line.general.has("--literal-pathspecs")) return taken;
  for (std::string& word : std::exchange(typed, {})) {
    Attributes::List::Assignments wanted = take_wanted(word);
    std::string_view path = word;
    const Result<Pathspec::Magic> magic = Pathspec::take_magic(path);
    const bool excludes = magic.ok() && magic->excludes;
    if (!wanted.empty()) taken.attributes_ = TRY(granted_attributes(run));
    if (wanted.empty() || !excludes) typed.push_back(word);
    if (wanted.empty() && excludes) continue;
    taken.parts_.emplace_back(run.screen.select(TRY(paths_from_root(run, {&word, 1})), true),
                              excludes, std::move(wanted));
  }
  return taken;
}

Result<bool> AttributePaths::matches(ObjectReader& reader, const Part& part,
                                     std::string_view path) const {
  // The set of an exclusion holds the files that it does not name.
  if (part.paths.visits(path, Mode::kFile) == part.excludes) return false;
  for (const auto& [name, value] : part.wanted) {
    if (TRY(attributes_->value_of(reader, path, name)) != value) return false;
  }
  return true;
}

Result<bool> AttributePaths::select(ObjectReader& reader, std::string_view path) const {
  if (attributes_ == nullptr) return true;
  bool is_included = std::ranges::all_of(parts_, &Part::excludes);
  for (const Part& part : parts_) {
    if (!TRY(matches(reader, part, path))) continue;
    if (part.excludes) return false;
    is_included = true;
  }
  return is_included;
}

}  // namespace fossick
