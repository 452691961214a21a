#include "odb/revision.hpp"

#include "base/digest.hpp"
#include "odb/commit.hpp"

namespace fossick {
namespace {

constexpr size_t kMinHexDigits = 4;

// As in git, a whole id beats a ref of that name, and a ref beats an abbreviation.
Result<ObjectId> resolve_name(ObjectReader& reader, const Refs& refs, std::string_view name) {
  if (const auto id = ObjectId::from_hex(name, reader.hash())) return *id;
  if (name == "@") name = "HEAD";
  if (const ObjectId id = TRY(refs.resolve_short(name)); !id.empty()) return id;
  if (name == "HEAD" || name == "head") {
    if (const ObjectId id = TRY(refs.resolve("HEAD")); !id.empty()) return id;
    const std::string branch = TRY(refs.read("HEAD")).target;
    if (branch.empty()) return corrupt("HEAD names nothing");
    return invalid("the branch ", branch, " has no commits yet; the repository may be empty");
  }

  const std::string hex = lower_case(name);
  if (hex.size() >= kMinHexDigits && hex.size() < hex_size(reader.hash()) && is_lower_hex(hex)) {
    const PrefixMatches matches = TRY(match_prefix(reader, hex));
    const std::vector<ObjectId>& found = matches.commits.empty() ? matches.others : matches.commits;
    if (found.size() > 1)
      return Error(ErrorKind::kAmbiguous, "it is ambiguous: ", found.size(), " ids begin so");
    if (found.size() == 1) return found.front();
  }
  return invalid("no branch, tag or commit has that name");
}

class ParentSteps {
 public:
  ParentSteps(ObjectReader& reader, const HashSet<ObjectId>& cuts) : reader_(reader), cuts_(cuts) {}

  Result<ObjectId> apply(ObjectId id, std::string_view steps) {
    while (!steps.empty()) {
      if (skip_prefix(steps, "^{}") || skip_prefix(steps, "^{commit}")) continue;
      const char kind = steps.front();
      const std::string_view digits = steps.substr(1, steps.find_first_of("~^", 1) - 1);
      steps.remove_prefix(1 + digits.size());
      const std::optional<size_t> number = digits.empty() ? 1 : parse_number<size_t>(digits);
      if (!number) return invalid("only ~N and ^N may follow a name");
      if (kind == '^' && *number > 0) id = TRY(parent_of(id, *number));
      for (size_t i = 0; kind == '~' && i < *number; ++i) id = TRY(parent_of(id, 1));
    }
    return id;
  }

 private:
  Result<ObjectId> parent_of(const ObjectId& id, size_t number) {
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

  ObjectReader& reader_;
  const HashSet<ObjectId>& cuts_;
};

}  // namespace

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
  constexpr int kMaxNestedTags = 100;
  for (int depth = 0; depth < kMaxNestedTags; ++depth) {
    const Object object = TRY(reader.read_any(id));
    if (object.type != ObjectType::kTag)
      return object.type == ObjectType::kCommit ? id : ObjectId();
    const Result<ObjectId> target = parse_tag_target(object.bytes.view(), reader.hash());
    if (!target.ok()) return target.error().at("tag ", id.hex());
    id = *target;
  }
  return corrupt("tag ", id.hex(), ": tags nest more than ", kMaxNestedTags, " deep");
}

Result<ObjectId> resolve_revision(ObjectReader& reader, const Refs& refs,
                                  const HashSet<ObjectId>& shallow_cuts,
                                  std::string_view revision) {
  const auto resolve = [&]() -> Result<ObjectId> {
    const std::string_view name = revision.substr(0, revision.find_first_of("~^"));
    const ObjectId named = TRY(resolve_name(reader, refs, name));
    const ObjectId commit = TRY(peel_to_commit(reader, named));
    if (commit.empty()) return invalid("it does not name a commit");
    return ParentSteps(reader, shallow_cuts).apply(commit, revision.substr(name.size()));
  };
  Result<ObjectId> id = resolve();
  if (!id.ok()) return id.error().at("the revision '", revision, "'");
  return id;
}

}  // namespace fossick
