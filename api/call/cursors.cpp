#include "api/call/cursors.hpp"

#include <set>

#include "base/digest.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

using Kind = Argument::Kind;

// A repeated argument may be spelt differently: an id abbreviated, a list in another order.
bool agrees(const Argument& argument, const Request& sent, const ResolvedRequest& issued,
            const Limits& limits) {
  if (argument.kind == Kind::kRevision) {
    const std::string_view revision = sent[argument].text();
    if (revision == "head") return issued.request.commit(argument.name) == issued.scope->pin();
    const std::string_view id = issued.request[argument].text();
    return id.starts_with(revision) &&
           (revision.size() >= limits.revision_min_hex_chars || id == revision);
  }
  if (argument.kind == Kind::kPaths || argument.kind == Kind::kChoices) {
    const auto as_set = [&argument](const Request& request) {
      const std::vector<std::string> texts = request.texts(argument.name);
      return std::set(texts.begin(), texts.end());
    };
    return as_set(sent) == as_set(issued.request);
  }
  return sent[argument] == issued.request[argument];
}

}  // namespace

Cursor Cursors::start(const Tool& tool, Request request, std::shared_ptr<const Scope> scope) const {
  std::string state = concat(tool.name, ' ', scope->generation(), ' ', scope->pin().hex());
  for (const Argument& argument : tool.arguments) {
    const Json& value = request[argument];
    if (argument.kind == Kind::kNeedle && !value.is_null()) {
      const auto key = needle_key_.get([this] {
        return configured_key_.empty() ? random_bytes(raw_size(HashKind::kSha256))
                                       : configured_key_;
      });
      append(state, ' ', hmac_sha256(**key, value.text()).hex());
    } else {
      append(state, ' ', value.dump());
    }
  }
  std::string key(digest(HashKind::kSha256, {state}).raw());
  return {std::make_shared<const ResolvedRequest>(
      ResolvedRequest{tool, std::move(request), std::move(scope), std::move(key)})};
}

std::string Cursors::issue(const Cursor& cursor) {
  const auto [first, second, third] = cursor.position;
  const std::string place = concat(first, ' ', second, ' ', third);
  std::string handle = digest(HashKind::kSha256, {cursor.resolved->key, place}).hex();
  handle.resize(kCursorSize);
  const Lock lock(mutex_);
  cursors_[handle] = cursor;
  if (cursors_.size() > capacity_) cursors_.take_oldest();
  return handle;
}

Answer<Cursor> Cursors::resume(const Tool& tool, const Request& sent, const Limits& limits) {
  const Lock lock(mutex_);
  const Cursor* cursor = cursors_.find(sent["cursor"].text());
  if (cursor == nullptr) {
    return Failure(codes::kCursorInvalid,
                   "the cursor was not issued by this reader, or has expired");
  }
  if (&cursor->resolved->tool != &tool) {
    return Failure(codes::kCursorInvalid, "the cursor was issued by another tool");
  }
  for (const Argument& argument : tool.arguments) {
    if (argument.kind != Kind::kCursor && !sent[argument].is_null() &&
        !agrees(argument, sent, *cursor->resolved, limits)) {
      return Failure(codes::kCursorInvalid, "the argument ", argument.name,
                     " differs from that of the page that issued the cursor");
    }
  }
  return *cursor;
}

}  // namespace fossick
