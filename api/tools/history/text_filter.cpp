#include "api/tools/history/text_filter.hpp"

#include "api/tools/history/commits.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "base/byte_search.hpp"

namespace fossick {
namespace {

// The longest word that a match needs, and that screening cannot have inserted.
std::optional<Pattern> required_word_of(const Pattern& pattern) {
  if (pattern.required().size() != 1) return std::nullopt;
  const std::string& text = pattern.required().front();
  std::string_view longest;
  for (auto rest = text.begin(); rest != text.end();) {
    const auto start = std::find_if(rest, text.end(), is_letter);
    rest = std::find_if_not(start, text.end(), is_letter);
    const std::string_view word(start, rest);
    if (word.size() > longest.size() && !contains(kAddressPlaceholder, word) &&
        !contains(kRootPlaceholder, word))
      longest = word;
  }
  if (longest.empty()) return std::nullopt;
  return Pattern::compile(std::string(longest), {.ignores_case = pattern.requires_any_case()})
      .take();
}

}  // namespace

Answer<std::shared_ptr<TextFilter>> TextFilter::open(Call& call, const WalkRequest& request) {
  if (request.message.empty() && request.author.empty() && request.committer.empty())
    return nullptr;
  auto filter = std::make_shared<TextFilter>(call.screen);
  if (!request.message.empty()) {
    filter->required_word_ = required_word_of(filter->message_.emplace(
        TRY(compile_pattern("message", request.message, request.syntax()))));
    filter->inverts_message_ = request.inverts_message;
  }
  for (const std::string& more : request.more_messages)
    filter->more_messages_.push_back(TRY(compile_pattern("message", more, request.syntax())));
  if (!request.author.empty())
    filter->author_ = TRY(compile_pattern("author", request.author, request.syntax()));
  if (!request.committer.empty())
    filter->committer_ = TRY(compile_pattern("committer", request.committer, request.syntax()));
  filter->commits_ = call.commits;
  if (filter->author_ || filter->committer_)
    filter->mailmap_ = !request.mailmap.empty() ? &filter->own_mailmap_.emplace(request.mailmap)
                                                : TRY(call.commits->mailmap(call.reader));
  return filter;
}

bool TextFilter::matches_message(const CommitText& stored, const Pattern& pattern) const {
  if (required_word_ && !required_word_->occurs_in(stored.message())) return false;
  if (screen_.grants().authors)
    return pattern.occurs_in(*screen_.text(std::string(stored.message())).value_or(""));
  const ServedMessage served = message_of(stored, screen_);
  return served.body && served.note->subject &&
         pattern.occurs_in(concat(*served.note->subject, "\n\n", **served.body));
}

bool TextFilter::matches_person(std::string_view line,
                                const std::optional<Pattern>& pattern) const {
  if (!pattern) return true;
  const Identity person = mailmap_->apply(Identity::parse(line));
  return !screen_.holds_secret(line) &&
         pattern->occurs_in(
             *screen_.text(concat(person.name, " <", person.email, '>')).value_or(""));
}

void TextFilter::inspect(const Commit& commit, std::string_view bytes) {
  const CommitText stored(bytes);
  const bool matches = matches_person(stored.author_line(), author_) &&
                       matches_person(stored.committer_line(), committer_) &&
                       (!message_ || matches_message(stored, *message_) != inverts_message_) &&
                       std::ranges::all_of(more_messages_, [&](const Pattern& more) {
                         return matches_message(stored, more);
                       });
  if (matches) commits_->table()->summary_keeper().inspect(commit, bytes);
  verdicts_[commit.index()].store(matches ? Verdict::kAccepted : Verdict::kRejected,
                                  std::memory_order_relaxed);
}

Result<bool> TextFilter::accepts(ObjectReader& reader, const Commit& commit) {
  const std::atomic<Verdict>& verdict = verdicts_[commit.index()];
  if (verdict == Verdict::kUnknown)
    inspect(commit, TRY(reader.read(commit.id(), ObjectType::kCommit)).view());
  return verdict == Verdict::kAccepted;
}

}  // namespace fossick
