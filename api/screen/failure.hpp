#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "api/screen/position.hpp"
#include "base/result.hpp"

namespace fossick {

// A refusal code, with the advice that fits most of its causes.
struct Code {
  std::string_view name;
  std::string_view category;
  std::string_view remediation;
};

namespace codes {

inline constexpr std::string_view kMalformed = "malformed-arguments";
inline constexpr std::string_view kMiss = "recoverable-miss";
inline constexpr std::string_view kDenied = "denied-path";
inline constexpr std::string_view kDefect = "tool-defect";

inline constexpr Code kArgumentsInvalid{"history-arguments-invalid", kMalformed,
                                        "Correct the arguments and call again."};
inline constexpr Code kRevisionInvalid{
    "history-revision-invalid", kMalformed,
    "Use \"head\", or a commit id from a log, search, blame or tags page."};
inline constexpr Code kRevisionAmbiguous{"history-revision-ambiguous", kMalformed,
                                         "Give more characters of the id."};
inline constexpr Code kRevisionOutOfScope{
    "history-revision-out-of-scope", kMiss,
    "Use the pinned revision or one of its ancestors; only the host can admit others."};
inline constexpr Code kPinUnresolved{
    "history-pin-unresolved", kMiss,
    "Call again once that revision exists, or have the operator name another."};
inline constexpr Code kObjectMissing{
    "history-object-missing", kMiss,
    "Check the id against a log page. If it is right, the operator must fetch what is missing."};
inline constexpr Code kObjectUnavailable{
    "history-object-unavailable", kMiss,
    "This is a partial clone, and nothing is ever fetched. If the id is right, read other paths or "
    "newer revisions, or have the operator fetch the object."};
inline constexpr Code kObjectTooLarge{"history-object-too-large", kMiss,
                                      "Read another file, or have the operator raise the limit."};
inline constexpr Code kObjectBinary{"history-object-binary", kMiss,
                                    "Only text is served. The file's log is still available."};
inline constexpr Code kOutputTooLarge{"history-output-too-large", kMiss,
                                      "Narrow the call to fewer paths or a shorter range."};
inline constexpr Code kPathRefused{
    "history-path-refused", kDenied,
    "Give a literal path relative to the repository's root, such as \"src/main.c\"."};
inline constexpr Code kPathMissing{
    "history-path-missing", kMiss,
    "Check its spelling and case, or find in its log a revision at which it exists."};
inline constexpr Code kPathNotFile{"history-path-not-file", kMiss, "Name a regular file."};
inline constexpr Code kCursorInvalid{
    "history-cursor-invalid", kMiss,
    "Send a recent nextCursor alone to the tool that issued it, or start again without a cursor."};
inline constexpr Code kLineRangeInvalid{
    "history-line-range-invalid", kMalformed,
    "Lines count from 1, and both ends are included. Omit endLine to read to the end."};
inline constexpr Code kWorkTreeChanged{"history-work-tree-changed", kMiss,
                                       "Call again, without a cursor."};
inline constexpr Code kTimeout{
    "history-timeout", kMiss,
    "The work so far is kept: repeat the call to get further, or narrow its paths or range."};
inline constexpr Code kCancelled{"history-cancelled", kMiss,
                                 "The work so far is kept: repeat the call to get further."};
inline constexpr Code kGitFailed{"history-git-failed", kDefect,
                                 "The repository is damaged: the operator should run git fsck, or "
                                 "clone it again."};
inline constexpr Code kHostFailed{"history-host-failed", kDefect,
                                  "Tell the operator; a narrower call may still work."};
inline constexpr Code kCredentialIsolation{
    "credential-isolation", kDenied,
    "Nothing that holds a credential is served. Read something else."};
inline constexpr Code kResponseBound{
    "git-history-response-max-bytes-bound", kMiss,
    "Ask for something else, or have the operator raise responseMaxBytes."};
inline constexpr Code kBlameLinesBound{
    "git-history-blame-max-lines-bound", kMiss,
    "Blame the rest in another call, or omit endLine and follow nextCursor."};
inline constexpr Code kNeedleBound{"git-history-search-needle-max-bytes-bound", kMiss,
                                   "Search for a shorter, distinctive part of the text."};
inline constexpr Code kPathsBound{
    "git-history-paths-max-per-call-bound", kMiss,
    "Name a folder that holds them, or split them over several calls."};
inline constexpr Code kToolCallsBound{"git-history-max-tool-calls-bound", kMiss,
                                      "No further call is served; work with what has been read."};

// Of bound sources.
inline constexpr Code kPathNotTracked{
    "path-not-tracked", kMiss,
    "Name a file that is committed at the pin, by its path from the repository's root."};
inline constexpr Code kPathOutOfScope{"path-out-of-scope", kDenied,
                                      "Widen the read scope, or name a file within it."};
inline constexpr Code kMediaTypeUnsupported{"media-type-unsupported", kMiss,
                                            "Commit it in one of those formats."};
inline constexpr Code kInputOverLimit{"input-over-limit", kMiss,
                                      "Bind a smaller file, or raise the limit if it has a name."};
inline constexpr Code kExtractorLimitation{"extractor-limitation", kMiss,
                                           "Mend that, or commit it in another format."};
inline constexpr Code kExtractionTimeout{
    "extraction-timeout", kMiss, "The file may well be readable: try again, or raise timeoutMs."};
inline constexpr Code kRequiredSourceUnread{"required-source-unread", kMiss,
                                            "Bind a source that has text to read."};
inline constexpr Code kBudgetExhausted{
    "budget-exhausted", kMiss, "Continue in a later step, or work with what has been read."};
inline constexpr Code kSpanUnknown{"span-unknown", kMalformed,
                                   "Use an id exactly as list_sources or read_source gave it."};
inline constexpr Code kSpanNotRead{"span-not-read", kMiss,
                                   "Read it with read_source first, or cite another."};

// Of read_history.
inline constexpr Code kEntryMissing{"history-entry-missing", kMiss,
                                    "Use an id from a listing of the same source."};
inline constexpr Code kWorkspaceRefused{"history-workspace-refused", kDenied,
                                        "Omit workspace to read this server's own project."};

// The codes that a tool call can be refused with.
inline constexpr std::array kAll = {&kArgumentsInvalid,    &kRevisionInvalid,  &kRevisionAmbiguous,
                                    &kRevisionOutOfScope,  &kObjectMissing,    &kObjectUnavailable,
                                    &kObjectTooLarge,      &kObjectBinary,     &kOutputTooLarge,
                                    &kPathRefused,         &kPathMissing,      &kPathNotFile,
                                    &kCursorInvalid,       &kLineRangeInvalid, &kTimeout,
                                    &kCancelled,           &kGitFailed,        &kHostFailed,
                                    &kCredentialIsolation, &kResponseBound,    &kBlameLinesBound,
                                    &kNeedleBound,         &kPathsBound,       &kToolCallsBound,
                                    &kBudgetExhausted,     &kSpanUnknown,      &kSpanNotRead,
                                    &kEntryMissing,        &kWorkspaceRefused, &kPinUnresolved,
                                    &kWorkTreeChanged};

}  // namespace codes

// Why a call fails. The session screens it and turns it into a Refusal.
struct Failure {
  // The message is `parts` joined: a clause without a full stop.
  template <class... Parts>
  explicit Failure(const Code& kind, const Parts&... parts)
      : code(&kind), message(concat(parts...)), remediation(kind.remediation) {}

  // Lets an engine's error pass through TRY.
  Failure(const Error& error) : Failure(code_for(error.kind()), error.message()) {
    if (error.kind() != ErrorKind::kIo) return;
    remediation =
        "The host cannot read a file of the repository. The operator should check its "
        "permissions, the process's limits and the allowed roots; then call again.";
  }

  Failure advise(std::string_view advice) && {
    remediation = advice;
    return std::move(*this);
  }

  // Lets the caller pass over what failed, and go on at a tool's `position`.
  Failure skippable_to(const auto& position) && {
    skip = pack_position(position);
    return std::move(*this);
  }

  bool is_interruption() const { return code == &codes::kTimeout || code == &codes::kCancelled; }

  const Code* code;
  std::string message;
  std::string remediation;
  std::optional<PackedPosition> skip;

 private:
  static const Code& code_for(ErrorKind kind) {
    switch (kind) {
      case ErrorKind::kMissing:
        return codes::kObjectMissing;
      case ErrorKind::kIo:
        return codes::kHostFailed;
      case ErrorKind::kObjectTooLarge:
        return codes::kObjectTooLarge;
      case ErrorKind::kOutputTooLarge:
        return codes::kOutputTooLarge;
      case ErrorKind::kChanged:
        return codes::kWorkTreeChanged;
      case ErrorKind::kFiltered:
        return codes::kObjectBinary;
      case ErrorKind::kTimeout:
        return codes::kTimeout;
      case ErrorKind::kCancelled:
        return codes::kCancelled;
      default:
        return codes::kGitFailed;
    }
  }
};

template <class T = void>
using Answer = Result<T, Failure>;

}  // namespace fossick
