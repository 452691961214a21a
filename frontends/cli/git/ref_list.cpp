#include "frontends/cli/git/ref_list.hpp"

#include "api/screen/url_credentials.hpp"
#include "base/wildcard.hpp"
#include "odb/upstream.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {

std::string Tracking::text() const {
  if (is_gone) return "gone";
  return concat(ahead > 0 ? concat("ahead ", ahead) : "", ahead > 0 && behind > 0 ? ", " : "",
                behind > 0 ? concat("behind ", behind) : "");
}

bool RefList::has_served_name(std::string_view name) const {
  return !run_.screen.holds_secret(name) && !run_.screen.holds_masked_root(name);
}

Result<bool> RefList::serves(const Ref& ref) {
  const Grants& grants = run_.screen.grants();
  if (ref.id.empty() || !has_served_name(ref.name) || !has_served_name(ref.target)) return false;
  const bool is_granted =
      ref.name.starts_with(kTagPrefix) ||
      (grants.all_branches && (!grants.sealed || ref.name.starts_with(kBranchPrefix)));
  if (!is_granted || !grants.sealed) return is_granted;
  const Result<ObjectId> commit = peel_to_commit(run_.reader, ref.id);
  return commit.ok() && !commit->empty() &&
         TRY(run_.call.commits->is_in_scope(run_.reader, *TRY(run_.load(*commit))));
}

Result<std::vector<Ref>> RefList::under(const std::string& prefix) {
  std::vector<Ref> refs;
  for (auto& [name, value] : TRY(run_.repository.refs().list_values(prefix))) {
    Ref ref{name, value.id, std::move(value.target)};
    if (TRY(serves(ref))) refs.push_back(std::move(ref));
  }
  return refs;
}

Result<std::optional<Ref>> RefList::find(const std::string& name) {
  const Refs& refs = run_.repository.refs();
  Ref ref = name == "HEAD" ? TRY(head())
                           : Ref{name, TRY(refs.resolve(name)), TRY(refs.read(name)).target};
  if (name == "HEAD" ? ref.id.empty() : !TRY(serves(ref))) return std::nullopt;
  return ref;
}

Result<Ref> RefList::head() {
  if (run_.screen.grants().sealed) return Ref{"HEAD", run_.call.commits->scope()->pin()};
  const Refs& refs = run_.repository.refs();
  const std::string branch = TRY(refs.final_name("HEAD"));
  return Ref{"HEAD", TRY(refs.resolve(branch)),
             branch == "HEAD" || !has_served_name(branch) ? "" : branch};
}

Result<std::vector<Peeled>> RefList::peel(std::span<const Ref> refs) {
  std::vector<Peeled> peeled(refs.size());
  TRY(run_.reader.for_each(refs.size(), 64, [&](ObjectReader& own, size_t i) -> Status {
    const auto found = peel_tags(own, refs[i].id);
    if (found.ok()) peeled[i] = {found->first, found->second.type};
    return found.ok() || found.error().kind() == ErrorKind::kMissing ? Status() : found.error();
  }));
  return peeled;
}

Result<std::string> RefList::shorten(const std::string& name) {
  return Refs::shorten(name, [this](const std::string& other) -> Result<bool> {
    return names_ && other.starts_with("refs/") ? names_->contains(other)
                                                : TRY(find(other)).has_value();
  });
}

Status RefList::expect_many() {
  if (names_) return {};
  const std::vector<Ref> all = TRY(under("refs/"));
  names_.emplace();
  for (const Ref& ref : all) names_->insert(ref.name);
  return {};
}

Result<Tracking> RefList::tracking(std::string_view branch, bool counts) {
  const std::string name(branch);
  if (!skip_prefix(branch, kBranchPrefix)) return Tracking();
  Tracking tracking{upstream_of(run_.config, branch)};
  if (!has_served_name(tracking.upstream)) return Tracking();
  if (tracking.upstream.empty() || !counts) return tracking;
  const ObjectId ours = TRY(run_.repository.refs().resolve(name));
  const ObjectId theirs = TRY(run_.repository.refs().resolve(tracking.upstream));
  tracking.is_gone = ours.empty() || theirs.empty();
  if (tracking.is_gone) return tracking;
  const auto [ahead, behind] =
      TRY(divergence_of(run_.reader, run_.call.commits->table(), ours, theirs));
  return Tracking{tracking.upstream, false, ahead, behind};
}

Answer<std::vector<ReflogEntry>> RefList::reflog(const std::string& name) {
  TRY(run_.need_live());
  std::vector<ReflogEntry> entries = TRY(run_.repository.refs().reflog(name));
  for (ReflogEntry& entry : entries) {
    const std::optional<ServedProse> message =
        run_.screen.subject(without_credentials(trim_end(entry.message, "\n")));
    entry.message = message ? *message->text : kWithheld;
    const bool has_person = run_.screen.grants().authors && has_served_name(entry.identity);
    if (!has_person) entry.identity.replace(0, entry.identity.rfind('>'), "<");
  }
  return entries;
}

bool matches_any(std::span<const std::string> patterns, std::string_view name, bool ignores_case) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string_view start = Wildcard::fixed_start(pattern);
    return (ignores_case || name.starts_with(start)) &&
           Wildcard(pattern, {.ignores_case = ignores_case}).matches(name);
  });
}

}  // namespace fossick
