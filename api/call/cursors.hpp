#pragma once

#include <memory>
#include <string>

#include "api/call/lru_map.hpp"
#include "api/call/tool.hpp"
#include "base/mutex.hpp"

namespace fossick {

// A request with its defaults filled and its revisions resolved: all that decides a query's result.
struct ResolvedRequest {
  const Tool& tool;
  std::shared_ptr<const Arguments> arguments;
  std::shared_ptr<const Scope> scope;
  std::string work_fingerprint;              // Of the uncommitted work that it is about, if any.
  std::shared_ptr<const Snapshot> snapshot;  // Kept only for a caller that reads all pages at once.
  std::string key;  // A digest of the above, which tells nothing about a needle.
};

struct Cursor {
  std::shared_ptr<const ResolvedRequest> resolved;
  PackedPosition position{};
};

// Issues and remembers cursors. A handle is a digest of what it stands for, so the same page always
// has the same cursor. Thread-safe.
class Cursors {
 public:
  // An empty `needle_key` is replaced by a random one.
  Cursors(std::string needle_key, size_t capacity)
      : configured_key_(std::move(needle_key)), capacity_(capacity) {}

  Cursor start(const Tool& tool, std::shared_ptr<const Arguments> arguments,
               const Call& call) const;

  // Forgets the cursor that was used longest ago, if there are too many.
  std::string issue(const Cursor& cursor);

  // Finds the cursor that `sent` holds, and checks every other argument of `sent` against it.
  Answer<Cursor> resume(const Tool& tool, const Arguments& sent, const Limits& limits);

 private:
  const std::string configured_key_;
  Lazy<std::string> needle_key_;
  const size_t capacity_;
  Mutex mutex_;
  LruMap<Cursor> cursors_ GUARDED_BY(mutex_);
};

}  // namespace fossick
