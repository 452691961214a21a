#include "frontends/cli/git/ref_flags.hpp"

#include <cstring>
#include <ranges>

#include "frontends/cli/print/ref_format.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"

namespace fossick {

bool RefQuery::has_filter() const {
  return !run_.flags
              .last_of({"--contains", "--no-contains", "--merged", "--no-merged", "--points-at"})
              .empty();
}

// Of several flags of one kind, any may hold, and for --no-… none.
Answer<> RefQuery::filter(std::vector<Ref>& refs) {
  const std::vector<Peeled> peeled = TRY(list().peel(refs));
  std::vector<bool> is_kept(refs.size(), true);
  for (const std::string_view flag :
       {"--points-at", "--merged", "--no-merged", "--contains", "--no-contains"}) {
    if (!run_.flags.has(flag)) continue;
    std::vector<bool> holds(refs.size());
    for (const std::string& name : run_.flags.values(flag)) {
      if (flag == "--points-at") {
        const ObjectId id = TRY(find_object(run_, name));
        for (size_t i = 0; i < refs.size(); ++i)
          holds[i] = holds[i] || refs[i].id == id || peeled[i].id == id;
        continue;
      }
      const Commit* named = TRY(run_.load(TRY(find_commit(run_, name))));
      Descendants descendants(*run_.call.commits->table(), *named);
      Ancestry ancestry(run_.call.commits->table());
      for (size_t i = 0; i < refs.size(); ++i) {
        is_kept[i] = is_kept[i] && peeled[i].is_commit();
        if (!is_kept[i] || holds[i]) continue;
        const Commit& tip = *TRY(run_.load(peeled[i].id));
        holds[i] = TRY(flag.ends_with("merged") ? ancestry.reaches(run_.reader, {&named, 1}, tip)
                                                : descendants.include(run_.reader, tip));
      }
    }
    for (size_t i = 0; i < refs.size(); ++i)
      is_kept[i] = is_kept[i] && holds[i] != flag.starts_with("--no-");
  }
  size_t next = 0;
  std::erase_if(refs, [&](const Ref&) { return !is_kept[next++]; });
  return {};
}

Answer<> RefQuery::sort_by(std::vector<Ref>& refs, std::string_view key) {
  const bool is_downwards = skip_prefix(key, "-");
  const bool is_version = skip_prefix(key, "version:") || skip_prefix(key, "v:");
  const bool ignores_case = run_.flags.has("--ignore-case") && !is_version;
  std::vector<std::pair<RefFields::Value, Ref>> keyed;
  for (Ref& ref : refs) {
    RefFields::Value value = TRY(fields_.value_of(ref, key));
    if (ignores_case) value.text = lower_case(value.text);
    keyed.emplace_back(std::move(value), std::move(ref));
  }
  const auto is_before = [is_version](const RefFields::Value& a, const RefFields::Value& b) {
    if (is_version) return strverscmp(a.text.c_str(), b.text.c_str()) < 0;
    return a.number ? a.number < b.number : a.text < b.text;
  };
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    return is_downwards ? is_before(b.first, a.first) : is_before(a.first, b.first);
  });
  refs.assign_range(keyed | std::views::values | std::views::as_rvalue);
  return {};
}

// The last --sort counts most.
Answer<> RefQuery::filter_and_sort(std::vector<Ref>& refs) {
  if (has_filter()) TRY(filter(refs));
  if (run_.flags.has("--ignore-case")) TRY(sort_by(refs, "refname"));
  for (const std::string& key : run_.flags.values("--sort")) TRY(sort_by(refs, key));
  return {};
}

Answer<> RefQuery::print(std::span<const Ref> refs,
                         FunctionRef<std::string_view(const Ref&)> format) {
  const std::optional<std::string> typed = run_.flags.value("--format");
  const bool omits_empty = run_.flags.has("--omit-empty");
  std::vector<StyledText> lines;
  for (const Ref& ref : refs)
    lines.push_back(TRY(format_ref(fields_, ref, typed ? *typed : format(ref))));
  for (const StyledText& line : lines) {
    line.print(run_.console);
    if (!line.text.empty() || !omits_empty) run_.print_record("");
  }
  return {};
}

}  // namespace fossick
