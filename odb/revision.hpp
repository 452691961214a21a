#pragma once

#include <functional>
#include <string_view>

#include "odb/object_reader.hpp"
#include "odb/repository.hpp"

namespace fossick {

// What an abbreviated id may stand for.
struct PrefixMatches {
  std::vector<ObjectId> commits;  // Each checked against its id.
  std::vector<ObjectId> others;
};

// `hex` is as for ObjectReader::ids_with_prefix.
Result<PrefixMatches> match_prefix(ObjectReader& reader, std::string_view hex);

// Follows annotated tags to the first object of another type.
Result<std::pair<ObjectId, Object>> peel_tags(ObjectReader& reader, ObjectId id);

// Follows annotated tags. Returns the empty id if they do not lead to a commit.
Result<ObjectId> peel_to_commit(ObjectReader& reader, ObjectId id);

// Reads revisions as gitrevisions(7) has them, but for dates and searches of messages. Asking for
// a parent of a commit at a shallow cut fails with kMissing, and a wrong name with kInvalid.
class RevisionParser {
 public:
  // Makes the repository look like a clone of only some commits: no other can be named, HEAD is
  // detached at `head`, and there are no reflogs and no upstreams.
  struct Seal {
    ObjectId head;
    std::function<Result<bool>(const ObjectId& commit)> admits;
  };
  struct Named {
    ObjectId id;
    std::string ref;  // The full name of the ref that holds `id` now, if the name was one.
  };

  RevisionParser(ObjectReader& reader, const Repository& repository,
                 const HashSet<ObjectId>& shallow_cuts, std::optional<Seal> seal = std::nullopt)
      : reader_(reader), repository_(repository), cuts_(shallow_cuts), seal_(std::move(seal)) {}

  // What a revision begins with: all before any `~` or `^`.
  static std::string_view start_of(std::string_view revision) {
    return revision.substr(0, revision.find_first_of("~^"));
  }
  Result<Named> find_start(std::string_view name);

  // As match_prefix(). Under a seal, there are only commits that it admits.
  Result<PrefixMatches> match_id(std::string_view hex);

  // Errors quote the revision.
  Result<ObjectId> find_object(std::string_view revision) { return find(revision, ""); }
  Result<ObjectId> find_commit(std::string_view revision) { return find(revision, "^{commit}"); }

  // Follows tags, and from a commit to its tree, up to an object of `type`. kUnknown is any but a
  // tag.
  Result<ObjectId> peel(ObjectId id, ObjectType type);

 private:
  Result<ObjectId> find(std::string_view revision, std::string_view last_step);
  Result<bool> admits(const ObjectId& id);
  Result<Named> find_ref(std::string_view name);
  Result<ObjectId> find_abbreviated(std::string_view name);
  Result<Named> find_marked(std::string_view name, std::string_view mark);
  Result<Named> find_earlier_checkout(size_t number);
  Result<ObjectId> find_in_reflog(const std::string& ref, size_t number);
  Result<ObjectId> apply_steps(ObjectId id, std::string_view steps);
  Result<ObjectId> parent_of(const ObjectId& id, size_t number);

  ObjectReader& reader_;
  const Repository& repository_;
  const HashSet<ObjectId>& cuts_;
  const std::optional<Seal> seal_;
};

}  // namespace fossick
