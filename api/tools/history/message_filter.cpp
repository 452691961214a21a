#include "api/tools/history/message_filter.hpp"

#include "api/screen/redaction.hpp"
#include "api/tools/history/commits.hpp"
#include "base/byte_search.hpp"

namespace fossick {

// Picks the text's longest word that screening cannot have inserted. A stored message without that
// word cannot match.
MessageFilter::MessageFilter(std::string text, const Screen& screen)
    : text_(std::move(text)), screen_(screen) {
  for (auto rest = text_.begin(); rest != text_.end();) {
    const auto start = std::find_if(rest, text_.end(), is_letter);
    rest = std::find_if_not(start, text_.end(), is_letter);
    const std::string_view word(start, rest);
    if (word.size() > required_word_.size() && !contains(kAddressPlaceholder, word) &&
        !contains(kRootPlaceholder, word)) {
      required_word_ = word;
    }
  }
}

bool MessageFilter::holds_text(std::string_view commit) const {
  const CommitText stored(commit);
  if (!required_word_.empty() && !contains(stored.message(), required_word_)) return false;
  const ServedMessage served = message_of(stored, screen_);
  return served.body && served.note->subject &&
         contains(concat(*served.note->subject, "\n\n", **served.body), text_);
}

void MessageFilter::inspect(const Commit& commit, std::string_view bytes) {
  verdicts_[commit.index()].store(holds_text(bytes) ? Verdict::kAccepted : Verdict::kRejected,
                                  std::memory_order_relaxed);
}

Result<bool> MessageFilter::accepts(ObjectReader& reader, const Commit& commit) {
  const std::atomic<Verdict>& verdict = verdicts_[commit.index()];
  if (verdict == Verdict::kUnknown)
    inspect(commit, TRY(reader.read(commit.id(), ObjectType::kCommit)).view());
  return verdict == Verdict::kAccepted;
}

}  // namespace fossick
