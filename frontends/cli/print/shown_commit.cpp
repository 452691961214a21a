#include "frontends/cli/print/shown_commit.hpp"

#include <array>

namespace fossick {

Status CommitStyle::set_format(std::string_view name) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"oneline", "short", "medium", "full", "fuller", "raw"});
  constexpr size_t kTabWidth = 8;
  kind = Kind::kCustom;
  ends_records = !skip_prefix(name, "format:");
  tab_width = 0;
  if (!ends_records || skip_prefix(name, "tformat:") || name.empty() || name.contains('%')) {
    format = name;
  } else if (name == "reference") {
    format = "%C(auto)%h (%s, %ad)";
    if (!has_typed_date) date.kind = DateFormat::Kind::kShort;
  } else if (const auto* known = std::ranges::find(kNames, name); known != kNames.end()) {
    kind = static_cast<Kind>(known - kNames.begin());
    ends_records = kind == Kind::kOneLine;
    if (kind >= Kind::kMedium && kind <= Kind::kFuller) tab_width = kTabWidth;
  } else {
    return invalid("the format '", name, "' is unknown, or not implemented");
  }
  return {};
}

CommitStyle::Needs CommitStyle::needs() const {
  if (kind != Kind::kCustom) return kind == Kind::kOneLine ? Needs::kSubject : Needs::kAll;
  Needs most = Needs::kIds;
  for (std::string_view rest = format; rest.contains('%');) {
    take_until(rest, '%');
    if (rest.starts_with('s'))
      most = Needs::kSubject;
    else if (!rest.empty() && !std::string_view("HhPpdDnmgxCNw<>%").contains(rest.front()))
      return Needs::kAll;
  }
  return most;
}

Result<const CommitText*> ShownCommit::text() {
  if (text_) return &*text_;
  if (!extras_.stored) stored_ = TRY(run_.stored(id()));
  return &text_.emplace(extras_.stored ? *extras_.stored : stored_);
}

Result<std::string> ShownCommit::subject() {
  if (info.subject && !info.subject_truncated) return *info.subject;
  return subject_of(*TRY(text()));
}

std::string subject_of(const CommitText& text) {
  std::string subject = text.subject();
  std::ranges::replace(subject, '\n', ' ');
  return subject;
}

std::string selector_of(const ReflogPlace& place, std::string_view ref, const CommitStyle& style) {
  return concat(ref, "@{",
                style.has_typed_date ? style.date.of(Identity::parse(place.entry.identity).time)
                                     : concat(place.number),
                '}');
}

void add_decorations(StyledText& out, std::span<const Annotations::Decoration> all,
                     const DecorationStyle& style) {
  const auto add = [&](std::string_view text, std::string_view colour) {
    if (style.has_colour)
      out.add(text, colour);
    else
      out.text += text;
  };
  const auto add_name = [&](std::string_view full) {
    constexpr auto kKinds = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{kBranchPrefix, "1;32"}, {kRemotePrefix, "1;31"}, {kTagPrefix, "1;33"}});
    std::string_view name = full;
    std::string_view colour = full == "HEAD" ? "1;36" : "1;35";
    for (const auto& [prefix, own] : kKinds) {
      if (full.starts_with(prefix))
        std::tie(name, colour) = std::pair(full.substr(prefix.size()), own);
    }
    if (full.starts_with(kTagPrefix)) add(style.tag, colour);
    add(style.has_full_names ? full : name, colour);
  };
  for (const Annotations::Decoration& each : all) {
    add(&each == all.data() ? style.prefix : style.separator, style::kCommit);
    add_name(each.name);
    if (each.current_branch.empty()) continue;
    add(style.pointer, style::kCommit);
    add_name(each.current_branch);
  }
  if (!all.empty()) add(style.suffix, style::kCommit);
}

}  // namespace fossick
