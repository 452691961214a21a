#include "api/tools/history/included.hpp"

#include "api/tools/history/commits.hpp"

namespace fossick {
namespace {

// The bytes that a member adds to an entry that has others.
size_t member_bytes(std::string_view key, size_t value_bytes) {
  return key.size() + 4 + value_bytes;
}

}  // namespace

Answer<bool> Included::add_message(Call& call, ServedRef<CommitExtras> entry, uint64_t& offset,
                                   bool may_add_nothing) const {
  const std::string_view rest = body_ ? std::string_view(**body_).substr(offset) : "";
  size_t bytes = body_ ? member_bytes("body", 2) : 0;
  if (offset == 0 && short_parts_->committer)
    bytes += member_bytes("committer", json_size(short_parts_->committer));
  if (offset == 0 && short_parts_->refs)
    bytes += member_bytes("refs", json_size(short_parts_->refs));
  const bool is_whole = offset == 0 && call.budget.add(bytes + escaped_size(rest), {});
  if (!is_whole && may_add_nothing) return false;
  if (offset == 0) entry = short_parts_;
  if (is_whole || !body_) {
    entry[&CommitExtras::body] = body_;
    if (is_whole) return true;
    return call.budget.overflow("one commit", bytes);
  }
  constexpr size_t kRoomForPiece = 72;
  const std::string_view piece =
      call.budget.add(bytes + kRoomForPiece, {}) ? call.budget.add_text(rest, {}) : "";
  if (piece.empty()) return call.budget.overflow("a piece of the body", bytes + kRoomForPiece);
  entry[&CommitExtras::body] = body_->part(piece);
  entry[&CommitExtras::body_piece] = Piece{offset, offset + piece.size(), (*body_)->size()};
  offset += piece.size();
  return piece.size() == rest.size();
}

Answer<std::optional<Included::Place>> Included::add_to(Call& call, ServedRef<CommitExtras> entry,
                                                        Place from, bool may_add_nothing) const {
  if (from.part == 0) {
    if (!TRY(add_message(call, entry, from.offset, may_add_nothing))) return from;
    may_add_nothing = true;
    from = {.part = 1};
  }
  for (; from.part <= lists_.size(); from = {.part = from.part + 1}) {
    const std::unique_ptr<ChangeList>& list = lists_.at(from.part - 1);
    if (!list) continue;
    const size_t frame = member_bytes(from.part == 1 ? "changes" : "patch", 2);
    if (!call.budget.add(frame, {list->labels()})) {
      if (may_add_nothing) return from;
      return call.budget.overflow("one commit", frame);
    }
    const ChangeList::Files files =
        entry[from.part == 1 ? &CommitExtras::changes : &CommitExtras::patch].present();
    if (const auto next = TRY(list->fill(call, files, {from.change, from.offset}, may_add_nothing)))
      return Place{from.part, static_cast<uint32_t>(next->change), next->offset};
    may_add_nothing = true;
  }
  return std::nullopt;
}

size_t Included::memory() const {
  size_t bytes =
      sizeof(Included) + body_.value_or("")->size() + short_parts_->stored.value_or("").size();
  for (const auto& list : lists_) bytes += list ? sizeof(ChangeList) + list->memory() : 0;
  return bytes;
}

CommitInspector Includer::inspector() {
  constexpr size_t kMaxKeptBytes = 8 * kMiB;
  CommitInspector keeper =
      request_.ids_only ? CommitInspector() : commits_->table()->summary_keeper();
  if (!reads_commits()) return keeper;
  return {[this, keep_summary = std::move(keeper.inspect)](const Commit& commit,
                                                           std::string_view bytes) {
    if (keep_summary) keep_summary(commit, bytes);
    SharedBytes copy = SharedBytes::copy_of(bytes);
    const Lock guard(lock_);
    if (kept_bytes_ < kMaxKeptBytes && kept_.emplace(&commit, std::move(copy)).second)
      kept_bytes_ += bytes.size();
  }};
}

Result<SharedBytes> Includer::take_bytes(ObjectReader& reader, const Commit& commit) {
  if (const Lock guard(lock_); kept_.contains(&commit)) {
    SharedBytes bytes = std::move(kept_[&commit]);
    kept_.erase(&commit);
    kept_bytes_ -= bytes.size();
    return bytes;
  }
  SharedBytes bytes = TRY(reader.read(commit.id(), ObjectType::kCommit));
  if (!request_.ids_only) commits_->table()->summary_keeper().inspect(commit, bytes.view());
  return bytes;
}

Status Includer::add_message(ObjectReader& reader, const Commit& commit, Included& included) {
  const SharedBytes bytes = TRY(take_bytes(reader, commit));
  const CommitText text(bytes.view());
  if (request_.includes("body")) included.body_ = message_of(text, screen_).body;
  if (request_.includes("committer"))
    included.short_parts_[&CommitExtras::committer] =
        TRY(person_of(*commits_, reader, screen_, text.committer_line()));
  if (request_.stored)
    included.short_parts_[&CommitExtras::stored] = stored_form(bytes.view(), screen_);
  return {};
}

Result<Included> Includer::make_with(ObjectReader& reader, const Commit& commit,
                                     ListMaker make_list) {
  Included included;
  if (reads_commits()) TRY(add_message(reader, commit, included));
  if (request_.includes("refs")) {
    const ScopedCommits::Decorations& all = *TRY(commits_->decorations(reader));
    const auto refs = included.short_parts_[&CommitExtras::refs].present();
    for (const std::string& name :
         all.contains(&commit) ? all.at(&commit) : std::span<const std::string>()) {
      if (auto served = screen_.text(name)) refs.push_back(std::move(*served));
    }
  }
  for (const bool is_summary : {true, false}) {
    if (!request_.includes(is_summary ? "changes" : "patch")) continue;
    ChangeList::Settings settings = request_.change_settings();
    settings.summary = is_summary;
    settings.is_followed = true;
    settings.attributes = attributes_;
    auto& list = included.lists_.at(is_summary ? 0 : 1) = TRY(make_list(std::move(settings)));
    TRY(list->prepare(reader));
    TRY(list->render_if_short(reader));
  }
  return included;
}

// As in git, a merge shows no changes unless only first parents are followed.
Result<Included> Includer::make(ObjectReader& reader, const Commit& commit,
                                RenameFollower::PathAtCommit followed) {
  return make_with(
      reader, commit, [&](ChangeList::Settings settings) -> Result<std::unique_ptr<ChangeList>> {
        follow_in(settings, followed);
        if (commit.parents().size() > 1 && !request_.first_parent)
          return std::make_unique<ChangeList>(screen_, limits_, TreePair(), std::move(settings));
        return ChangeList::of_commit(reader, *commits_, screen_, limits_, commit,
                                     std::move(settings));
      });
}

Result<Included> Includer::make(ObjectReader& reader, const Commit& commit,
                                const std::vector<FileChange>& changes) {
  return make_with(reader, commit, [&](ChangeList::Settings settings) {
    settings.paths.clear();
    return std::make_unique<ChangeList>(screen_, limits_, changes, std::move(settings));
  });
}

// As in git, a merge shows none of them.
Result<Included> Includer::make(ObjectReader& reader, const Commit& commit,
                                const std::vector<LineChange>& changes) {
  return make_with(reader, commit, [&](ChangeList::Settings settings) {
    settings.paths.clear();
    std::vector<FileChange> files;
    for (const LineChange& each : changes) {
      if (commit.parents().size() > 1) break;
      files.push_back(each.change);
      settings.only_lines[each.change.path] = each.lines;
    }
    return std::make_unique<ChangeList>(screen_, limits_, std::move(files), std::move(settings));
  });
}

size_t Includer::memory() const {
  const Lock guard(lock_);
  return table_memory(kept_) + kept_bytes_;
}

void cite_patches(Citation& citation, const CommitExtras& entry) {
  Citation of_files;
  if (entry.patch) ChangeList::cite(of_files, *entry.patch);
  citation.ranges.append_range(of_files.ranges);
}

}  // namespace fossick
