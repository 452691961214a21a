#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "api/screen/screen.hpp"
#include "base/growing_array.hpp"
#include "revwalk/commit_table.hpp"

namespace fossick {

// Tells which commits' messages hold a text. It sees only what history_commit would serve, so that
// it cannot spell out anything else. Thread-safe.
class MessageFilter {
 public:
  MessageFilter(std::string text, const Screen& screen);

  // Remembers the verdict on a commit whose bytes are at hand anyway.
  void inspect(const Commit& commit, std::string_view bytes);

  Result<bool> accepts(ObjectReader& reader, const Commit& commit);

  size_t memory() const { return verdicts_.memory(); }

 private:
  enum class Verdict : uint8_t { kUnknown, kAccepted, kRejected };

  bool holds_text(std::string_view commit) const;

  const std::string text_;
  const Screen& screen_;
  std::string_view
      required_word_;  // A part of the text that the stored message must hold too, if any.
  GrowingArray<std::atomic<Verdict>> verdicts_;
};

}  // namespace fossick
