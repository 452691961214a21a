#include "api/call/cursors.hpp"

#include <ranges>
#include <set>

#include "base/digest.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

using Kind = ArgumentKind;

// A repeated argument may be spelt differently: an id abbreviated, a list in another order.
bool agrees(const BoundArgument& sent, const BoundArgument& issued, const Scope& scope,
            const Limits& limits) {
  if (sent.kind == Kind::kRevision && issued.is_set() && !sent.is_list()) {
    const std::string& revision = sent.texts().front();
    const std::string& id = issued.texts().front();
    if (revision == "head") return id == scope.pin().hex();
    // A name may have moved since, and the cursor keeps its commits.
    if (scope.grants().revision_names && !is_lower_hex(revision)) return true;
    return id.starts_with(revision) &&
           (revision.size() >= limits.revision_min_hex_chars || id == revision);
  }
  if (sent.kind == Kind::kRevision && sent.is_list())
    return sent.texts().size() == issued.texts().size();
  if (sent.kind == Kind::kPaths || sent.kind == Kind::kChoices)
    return std::set(std::from_range, sent.texts()) == std::set(std::from_range, issued.texts());
  return sent.value() == issued.value();
}

}  // namespace

Cursor Cursors::start(const Tool& tool, std::shared_ptr<const Arguments> arguments,
                      const Call& call) const {
  std::shared_ptr<const Scope> scope = call.commits->scope();
  std::string work = call.snapshot ? call.snapshot->fingerprint() : "";
  std::string state = concat(tool.name, ' ', scope->generation(), ' ', scope->pin().hex(), work);
  bool is_after_cursor = false;
  for (const BoundArgument& argument : arguments->all()) {
    if (is_after_cursor && !argument.is_set()) continue;
    append(state, ' ', is_after_cursor ? argument.name : "");
    is_after_cursor |= argument.kind == Kind::kCursor;
    if (argument.kind != Kind::kNeedle || !argument.is_set()) {
      state += argument.value().dump();
      continue;
    }
    const auto key = needle_key_.get([this] {
      return configured_key_.empty() ? random_bytes(raw_size(HashKind::kSha256)) : configured_key_;
    });
    state += hmac_sha256(**key, argument.texts().front()).hex();
  }
  std::string key(digest(HashKind::kSha256, {state}).raw());
  return {std::make_shared<const ResolvedRequest>(ResolvedRequest{
      tool, std::move(arguments), std::move(scope), std::move(work),
      call.reads_every_page || call.screen.passes_any_bytes() ? call.snapshot : nullptr,
      std::move(key)})};
}

std::string Cursors::issue(const Cursor& cursor) {
  constexpr size_t kAlwaysWritten = 3;
  std::span<const uint64_t> numbers = cursor.position;
  while (numbers.size() > kAlwaysWritten && numbers.back() == 0)
    numbers = numbers.first(numbers.size() - 1);
  std::string place;
  for (const uint64_t number : numbers) append(place, place.empty() ? "" : " ", number);
  std::string handle = digest(HashKind::kSha256, {cursor.resolved->key, place}).hex();
  handle.resize(kCursorSize);
  const Lock lock(mutex_);
  cursors_[handle] = cursor;
  if (cursors_.size() > capacity_) cursors_.take_oldest();
  return handle;
}

Answer<Cursor> Cursors::resume(const Tool& tool, const Arguments& sent, const Limits& limits) {
  const Lock lock(mutex_);
  const Cursor* cursor = cursors_.find(sent.sent_cursor());
  if (cursor == nullptr) {
    return Failure(codes::kCursorInvalid,
                   "the cursor was not issued by this reader, or has expired");
  }
  if (&cursor->resolved->tool != &tool) {
    return Failure(codes::kCursorInvalid, "the cursor was issued by another tool");
  }
  for (const auto& [argument, issued] :
       std::views::zip(sent.all(), cursor->resolved->arguments->all())) {
    if (argument.kind != Kind::kCursor && argument.was_sent &&
        !agrees(argument, issued, *cursor->resolved->scope, limits)) {
      return Failure(codes::kCursorInvalid, "the argument ", argument.name,
                     " differs from that of the page that issued the cursor");
    }
  }
  return *cursor;
}

}  // namespace fossick
