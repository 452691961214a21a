#pragma once

#include <atomic>

#include "api/tools/history/walk_request.hpp"
#include "base/growing_array.hpp"

namespace fossick {

// Tells which commits' messages and people match a request's patterns. It sees only what would be
// served, so that it cannot spell out anything else. Thread-safe.
class TextFilter {
 public:
  // Null if the request has no such pattern.
  static Answer<std::shared_ptr<TextFilter>> open(Call& call, const WalkRequest& request);

  explicit TextFilter(const Screen& screen) : screen_(screen) {}

  // Remembers the verdict on a commit whose bytes are at hand anyway.
  void inspect(const Commit& commit, std::string_view bytes);

  Result<bool> accepts(ObjectReader& reader, const Commit& commit);

  size_t memory() const { return verdicts_.memory(); }

 private:
  enum class Verdict : uint8_t { kUnknown, kAccepted, kRejected };

  bool matches_message(const CommitText& stored, const Pattern& pattern) const;
  bool matches_person(std::string_view line, const std::optional<Pattern>& pattern) const;

  const Screen& screen_;
  std::shared_ptr<ScopedCommits> commits_;  // Owns the mailmap.
  const Mailmap* mailmap_ = nullptr;
  std::optional<Pattern> message_;
  std::vector<Pattern> more_messages_;
  std::optional<Mailmap> own_mailmap_;
  bool inverts_message_ = false;
  std::optional<Pattern> author_;
  std::optional<Pattern> committer_;
  std::optional<Pattern> required_word_;  // What the stored message must hold too.
  GrowingArray<std::atomic<Verdict>> verdicts_;
};

}  // namespace fossick
