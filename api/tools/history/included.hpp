#pragma once

#include "api/tools/history/commit_selection.hpp"

namespace fossick {

void describe_extras(auto& json, const CommitExtras& extras) {
  json.optional("continued", extras.continued);
  json.optional("committer", extras.committer);
  json.optional("refs", extras.refs);
  json.optional("body", extras.body);
  describe_part(json, extras.body_piece,
                [&json](const Piece& piece) { describe_piece(json, piece); });
  json.optional("changes", extras.changes);
  json.optional("patch", extras.patch);
}

// What `include` adds to one commit, ready to be served in as many parts as it takes.
class Included {
 public:
  // All zero at its start.
  struct Place {
    uint32_t part = 0;  // The message, the changes or the patch.
    uint32_t change = 0;
    uint64_t offset = 0;

    bool operator==(const Place&) const = default;
  };

  // Adds what the budget allows to the page's last entry, and returns where the next page goes on.
  // Unless `may_add_nothing`, what cannot begin on this page is refused.
  Answer<std::optional<Place>> add_to(Call& call, ServedRef<CommitExtras> entry, Place from,
                                      bool may_add_nothing) const;

  size_t memory() const;

 private:
  friend class Includer;

  Answer<bool> add_message(Call& call, ServedRef<CommitExtras> entry, uint64_t& offset,
                           bool may_add_nothing) const;

  Served<CommitExtras> short_parts_;
  std::optional<ServedText> body_;
  std::array<std::unique_ptr<ChangeList>, 2> lists_;  // The changes, and the patch.
};

// Makes the Included of a request's commits. Thread-safe.
class Includer {
 public:
  // `request` is borrowed.
  Includer(const Call& call, const WalkRequest& request)
      : request_(request),
        screen_(call.screen),
        limits_(call.limits),
        commits_(call.commits),
        attributes_(call.attributes) {}

  bool has_work() const { return !request_.include.empty() || request_.stored; }

  // Keeps summaries, and the bytes that make() would otherwise inflate again.
  CommitInspector inspector();

  Result<Included> make(ObjectReader& reader, const Commit& commit,
                        RenameFollower::PathAtCommit followed);
  // For a commit of which only some changes count.
  Result<Included> make(ObjectReader& reader, const Commit& commit,
                        const std::vector<FileChange>& changes);
  Result<Included> make(ObjectReader& reader, const Commit& commit,
                        const std::vector<LineChange>& changes);

  size_t memory() const;

 private:
  using ListMaker = FunctionRef<Result<std::unique_ptr<ChangeList>>(ChangeList::Settings)>;

  bool reads_commits() const {
    return request_.stored || request_.includes("body") || request_.includes("committer");
  }
  Result<SharedBytes> take_bytes(ObjectReader& reader, const Commit& commit);
  Status add_message(ObjectReader& reader, const Commit& commit, Included& included);
  Result<Included> make_with(ObjectReader& reader, const Commit& commit, ListMaker make_list);

  const WalkRequest& request_;
  const Screen& screen_;
  const Limits& limits_;
  const std::shared_ptr<ScopedCommits> commits_;
  const std::shared_ptr<const Attributes> attributes_;
  mutable SpinLock lock_;
  HashMap<const Commit*, SharedBytes> kept_ GUARDED_BY(lock_);
  size_t kept_bytes_ GUARDED_BY(lock_) = 0;
};

// Adds the paths and byte ranges of a page's patches.
void cite_patches(Citation& citation, const CommitExtras& entry);

}  // namespace fossick
