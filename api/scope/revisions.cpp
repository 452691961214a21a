#include "api/scope/revisions.hpp"

#include <ranges>

namespace fossick {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(std::from_range, std::views::iota(size_t{0}, b.size() + 1));
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (to_lower(letter) == to_lower(b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

RevisionParser Revisions::parser() {
  const Scope& scope = *commits_.scope();
  std::optional<RevisionParser::Seal> seal;
  if (scope.grants().sealed) {
    seal.emplace(scope.pin(),
                 [&commits = commits_, &reader = reader_](const ObjectId& id) -> Result<bool> {
                   return commits.is_in_scope(reader, *TRY(commits.table()->load(reader, id)));
                 });
  }
  return {reader_, scope.repository(), scope.shallow_cuts(), std::move(seal)};
}

Answer<ObjectId> Revisions::resolve(std::string_view revision, const Limits& limits) {
  if (commits_.scope()->is_unborn())
    return Failure(codes::kPinUnresolved, "the current branch has no commits yet");
  if (revision == "head") return commits_.scope()->pin();
  return screen_.grants().revision_names ? resolve_name(revision) : resolve_id(revision, limits);
}

Answer<ObjectId> Revisions::resolve_id(std::string_view revision, const Limits& limits) {
  if (!is_lower_hex(revision)) {
    return Failure(codes::kRevisionInvalid, "the revision ", screen_.quote(revision),
                   " is neither \"head\" nor a lowercase hex commit id");
  }
  const size_t longest = hex_size(reader_.hash());
  const size_t shortest = std::min<size_t>(limits.revision_min_hex_chars, longest);
  if (revision.size() < shortest || revision.size() > longest) {
    return Failure(codes::kRevisionInvalid, "the id has ", revision.size(),
                   " characters, and must have from ", shortest, " to ", longest);
  }
  PrefixMatches matches = TRY(parser().match_id(revision));
  if (matches.commits.size() > 1) {
    return Failure(codes::kRevisionAmbiguous, "the id ", revision, " begins ",
                   matches.commits.size(), " commits' ids");
  }
  if (!matches.commits.empty()) return check_scope(matches.commits.front(), revision);
  if (matches.others.empty()) return missing("no object's id begins with ", revision);
  return Failure(codes::kRevisionInvalid, "the id ", revision,
                 " names a tree, a blob or a tag, and not a commit");
}

Answer<ObjectId> Revisions::resolve_name(std::string_view revision) {
  constexpr size_t kMaxBytes = 1024;
  if (revision.size() > kMaxBytes)
    return Failure(codes::kRevisionInvalid, "the revision is over ", kMaxBytes, " bytes long");
  if (screen_.holds_secret(revision))
    return Failure(codes::kCredentialIsolation, "a revision holds a credential");
  RevisionParser names = parser();
  const Result<ObjectId> id = names.find_commit(revision);
  if (!id.ok()) return explain(id.error(), revision);

  // What lies behind an admitted ref needs no walk. Only a reader that follows has those as they
  // are now.
  const std::string ref = TRY(names.find_start(RevisionParser::start_of(revision))).ref;
  const Grants& grants = screen_.grants();
  const bool is_admitted = ref.starts_with(kTagPrefix)
                               ? grants.all_tags
                               : grants.all_branches && (ref.starts_with(kBranchPrefix) ||
                                                         ref.starts_with(kRemotePrefix));
  return is_admitted && grants.follow ? *id : check_scope(*id, revision);
}

Answer<ObjectId> Revisions::check_scope(const ObjectId& id, std::string_view revision) {
  if (TRY(commits_.is_in_scope(reader_, *TRY(commits_.table()->load(reader_, id))))) return id;
  return Failure(codes::kRevisionOutOfScope, "commit ", revision,
                 screen_.grants().all_branches
                     ? " is on no branch or tag in scope"
                     : " is not the pinned revision or one of its ancestors");
}

Result<std::vector<std::string>> Revisions::nearest_names(std::string_view name) {
  constexpr size_t kMaxOffered = 3;
  std::vector<std::pair<size_t, std::string>> near;
  const auto consider = [&](std::string_view known) {
    // Only the name as it would be served is compared, so no guess can spell out another.
    const std::string served = *screen_.text(std::string(known)).value_or("");
    if (served.empty() || served.size() > 2 * name.size() + 16) return;
    const size_t distance =
        std::min(edit_distance(name, served), served.contains(name) ? 2 : SIZE_MAX);
    if (distance <= 2 + name.size() / 4) near.emplace_back(distance, served);
  };
  for (const Branch& branch : *TRY(commits_.branches(reader_))) consider(branch.name());
  for (const Tag& tag : TRY(commits_.tags(reader_))->in_scope) consider(tag.name);
  std::ranges::sort(near);
  return near | std::views::take(kMaxOffered) | std::views::values | std::ranges::to<std::vector>();
}

Failure Revisions::explain(const Error& error, std::string_view revision) {
  if (error.kind() == ErrorKind::kAmbiguous)
    return Failure(codes::kRevisionAmbiguous, error.message());
  if (error.kind() != ErrorKind::kInvalid) return error;
  Failure failure(codes::kRevisionInvalid, error.message());
  if (revision.contains(".."))
    return std::move(failure).advise("Give each end of a range as an argument of its own.");
  const std::string_view name = RevisionParser::start_of(revision);
  const auto nearest =
      parser().find_start(name).ok() ? std::vector<std::string>() : nearest_names(name);
  const bool has_offer = nearest.ok() && !nearest->empty();
  return std::move(failure).advise(
      concat("Give a branch, a tag or an id, perhaps with ~N or ^N.",
             has_offer ? concat(" The nearest names are ", join(*nearest, ", "), '.') : ""));
}

}  // namespace fossick
