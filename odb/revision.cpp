#include "odb/revision.hpp"

#include "base/digest.hpp"
#include "odb/commit.hpp"
#include "odb/upstream.hpp"

namespace fossick {
namespace {

constexpr size_t kMinHexDigits = 4;

Error unknown_name() { return invalid("no branch, tag or commit has that name"); }

}  // namespace

Result<std::pair<ObjectId, Object>> peel_tags(ObjectReader& reader, ObjectId id) {
  constexpr int kMaxNestedTags = 100;
  for (int depth = 0; depth < kMaxNestedTags; ++depth) {
    Object object = TRY(reader.read_any(id));
    if (object.type != ObjectType::kTag) return std::pair(id, std::move(object));
    const Result<ObjectId> target = parse_tag_target(object.bytes.view(), reader.hash());
    if (!target.ok()) return target.error().at("tag ", id.hex());
    id = *target;
  }
  return corrupt("tag ", id.hex(), ": tags nest more than ", kMaxNestedTags, " deep");
}

Result<PrefixMatches> match_prefix(ObjectReader& reader, std::string_view hex) {
  const std::optional<ObjectId> whole = ObjectId::from_hex(hex, reader.hash());
  PrefixMatches matches;
  for (const ObjectId& id : whole ? std::vector{*whole} : TRY(reader.ids_with_prefix(hex))) {
    const Result<Object> object = reader.read_any(id);
    if (!object.ok() && object.error().kind() != ErrorKind::kObjectTooLarge) return object.error();
    if (!object.ok() || object->type != ObjectType::kCommit) {
      matches.others.push_back(id);
    } else if (hash_object(reader.hash(), object->type, object->bytes.view()) == id) {
      matches.commits.push_back(id);
    } else {  // The id's other digits came from an index, and only this hash checks them.
      return corrupt("object ", id.hex(), ": it does not match its id");
    }
  }
  return matches;
}

Result<ObjectId> peel_to_commit(ObjectReader& reader, ObjectId id) {
  const auto [peeled, object] = TRY(peel_tags(reader, id));
  return object.type == ObjectType::kCommit ? peeled : ObjectId();
}

Result<ObjectId> RevisionParser::peel(ObjectId id, ObjectType type) {
  if (type == ObjectType::kTag && TRY(reader_.read_any(id)).type == type) return id;
  const auto [peeled, object] = TRY(peel_tags(reader_, id));
  if (type == ObjectType::kUnknown || object.type == type) return peeled;
  if (type != ObjectType::kTree || object.type != ObjectType::kCommit)
    return invalid("it does not name a ", type_name(type));
  return TRY(CommitHeader::parse(object.bytes.view(), reader_.hash())).tree();
}

Result<bool> RevisionParser::admits(const ObjectId& id) {
  if (!seal_) return true;
  const Result<ObjectId> commit = peel_to_commit(reader_, id);
  if (!commit.ok() && commit.error().is_interruption()) return commit.error();
  return commit.ok() && !commit->empty() && TRY(seal_->admits(*commit));
}

// As in git, a broken ref does not stop the search: a later candidate may still match.
Result<RevisionParser::Named> RevisionParser::find_ref(std::string_view name) {
  if (seal_ && name == "HEAD") return Named{seal_->head, "HEAD"};
  Result<Named> outcome = Named();
  for (std::string& full_name : Refs::expansions(name)) {
    if (seal_ && !full_name.starts_with("refs/tags/") && !full_name.starts_with("refs/heads/"))
      continue;
    const Result<ObjectId> id = repository_.refs().resolve(full_name);
    if (id.ok() && !id->empty() && TRY(admits(*id))) return Named{*id, std::move(full_name)};
    if (id.ok() || seal_) continue;
    if (id.error().kind() != ErrorKind::kCorrupt || name == "HEAD") return id.error();
    if (outcome.ok()) outcome = id.error();
  }
  return outcome;
}

Result<PrefixMatches> RevisionParser::match_id(std::string_view hex) {
  if (!seal_) return match_prefix(reader_, hex);
  PrefixMatches matches;
  for (const ObjectId& id : TRY(reader_.ids_with_prefix(hex))) {
    if (TRY(admits(id)) && TRY(peel_to_commit(reader_, id)) == id) matches.commits.push_back(id);
  }
  return matches;
}

Result<ObjectId> RevisionParser::find_abbreviated(std::string_view name) {
  const std::string hex = lower_case(name);
  if (hex.size() < kMinHexDigits || hex.size() > hex_size(reader_.hash()) || !is_lower_hex(hex))
    return unknown_name();
  const PrefixMatches matches = TRY(match_id(hex));
  const std::vector<ObjectId>& found = matches.commits.empty() ? matches.others : matches.commits;
  if (found.size() > 1)
    return Error(ErrorKind::kAmbiguous, "it is ambiguous: ", found.size(), " ids begin so");
  if (found.empty()) return unknown_name();
  return found.front();
}

Result<RevisionParser::Named> RevisionParser::find_earlier_checkout(size_t number) {
  for (const ReflogEntry& entry : TRY(repository_.refs().reflog("HEAD"))) {
    std::string_view message = entry.message;
    if (!skip_prefix(message, "checkout: moving from ") || --number > 0) continue;
    const std::string_view name = message.substr(0, message.find(" to "));
    if (const auto id = ObjectId::from_hex(name, reader_.hash())) return Named{*id};
    if (Named named = TRY(find_ref(name)); !named.id.empty()) return named;
    return unknown_name();
  }
  return invalid("the reflog has fewer checkouts");
}

Result<ObjectId> RevisionParser::find_in_reflog(const std::string& ref, size_t number) {
  std::vector<ReflogEntry> entries = TRY(repository_.refs().reflog(ref));
  if (entries.empty())
    entries = TRY(repository_.refs().reflog(TRY(repository_.refs().final_name(ref))));
  if (number < entries.size()) return entries[number].after;
  if (number == entries.size() && number > 0 &&
      !trim_start(entries.back().before.raw(), {"\0", 1}).empty())
    return entries.back().before;
  return invalid("its reflog has only ", entries.size(), " entries");
}

// `name`@{`mark`}. An empty name is the current branch.
// NOLINTNEXTLINE(misc-no-recursion): each call takes a mark off the name, which has two at most.
Result<RevisionParser::Named> RevisionParser::find_marked(std::string_view name,
                                                          std::string_view mark) {
  if (seal_) return invalid("this reader has no reflogs and no upstreams");
  if (std::ranges::count(name, '{') > 2) return unknown_name();
  const std::optional<int64_t> number = parse_number<int64_t>(mark);
  if (number && *number < 0 && name.empty())
    return find_earlier_checkout(0 - static_cast<size_t>(*number));
  const std::string ref =
      name.empty() ? TRY(repository_.refs().final_name("HEAD")) : TRY(find_start(name)).ref;
  if (ref.empty()) return invalid("only a ref can have @{…}");
  if (number && *number >= 0) return Named{TRY(find_in_reflog(ref, static_cast<size_t>(*number)))};
  if (lower_case(mark) != "u" && lower_case(mark) != "upstream")
    return invalid("only @{N}, @{-N} and @{upstream} are known");

  const std::string whole = TRY(repository_.refs().final_name(ref));
  std::string_view branch = whole;
  if (!skip_prefix(branch, "refs/heads/")) return invalid("only a branch has an upstream");
  std::string upstream = upstream_of(TRY(repository_.read_config()), branch);
  const ObjectId id = TRY(repository_.refs().resolve(upstream));
  if (id.empty()) return invalid("the branch has no upstream");
  return Named{id, std::move(upstream)};
}

// As in git, a whole id beats a ref of that name, and a ref beats an abbreviation.
// NOLINTNEXTLINE(misc-no-recursion): see find_marked().
Result<RevisionParser::Named> RevisionParser::find_start(std::string_view name) {
  if (const auto id = ObjectId::from_hex(name, reader_.hash()); id && !seal_) return Named{*id};
  if (const size_t mark = name.rfind("@{"); mark != kNotFound && name.ends_with('}'))
    return find_marked(name.substr(0, mark), name.substr(mark + 2, name.size() - mark - 3));
  if (name == "@") name = "HEAD";
  Named named = TRY(find_ref(name));
  if (named.id.empty() && name == "head") named = TRY(find_ref("HEAD"));
  if (!named.id.empty()) return named;
  if (name == "HEAD" || name == "head") {
    const std::string branch = TRY(repository_.refs().read("HEAD")).target;
    if (branch.empty()) return corrupt("HEAD names nothing");
    return invalid("the branch ", branch, " has no commits yet; the repository may be empty");
  }
  // What `describe` prints ends in -g and an id.
  if (const size_t described = name.rfind("-g"); described != kNotFound)
    name.remove_prefix(described + 2);
  return Named{TRY(find_abbreviated(name))};
}

Result<ObjectId> RevisionParser::parent_of(const ObjectId& id, size_t number) {
  TRY(reader_.deadline().check());
  const SharedBytes commit = TRY(reader_.read(id, ObjectType::kCommit));
  const CommitHeader header = TRY(CommitHeader::parse(commit.view(), reader_.hash()));
  if (number > header.parent_count())
    return invalid("commit ", id.hex(), " has no parent ", number);
  if (cuts_.contains(id)) return missing("the shallow clone ends at commit ", id.hex());
  const std::optional<ObjectId> parent = header.parent(number - 1);
  if (!parent) return corrupt("commit ", id.hex(), " has a damaged parent line");
  return *parent;
}

Result<ObjectId> RevisionParser::apply_steps(ObjectId id, std::string_view steps) {
  while (!steps.empty()) {
    if (steps.contains('}') && skip_prefix(steps, "^{")) {
      const std::string_view name = take_until(steps, '}');
      const std::optional<ObjectType> type =
          name.empty() ? ObjectType::kUnknown : parse_type_name(name);
      if (!type && name != "object") return invalid("only a type may stand in ^{…}");
      if (type) id = TRY(peel(id, *type));
      continue;
    }
    const char kind = steps.front();
    const std::string_view digits = steps.substr(1, steps.find_first_of("~^", 1) - 1);
    steps.remove_prefix(1 + digits.size());
    const std::optional<size_t> number = digits.empty() ? 1 : parse_number<size_t>(digits);
    if (!number || (kind != '^' && kind != '~')) return invalid("only ~N and ^N may follow a name");
    id = TRY(peel(id, ObjectType::kCommit));
    if (kind == '^' && *number > 0) id = TRY(parent_of(id, *number));
    for (size_t i = 0; kind == '~' && i < *number; ++i) id = TRY(parent_of(id, 1));
  }
  return id;
}

Result<ObjectId> RevisionParser::find(std::string_view revision, std::string_view last_step) {
  const std::string_view name = start_of(revision);
  const Result<Named> start = find_start(name);
  Result<ObjectId> id =
      start.ok() ? apply_steps(start->id, concat(revision.substr(name.size()), last_step))
                 : start.error();
  if (!id.ok()) return id.error().at("the revision '", revision, "'");
  return id;
}

}  // namespace fossick
