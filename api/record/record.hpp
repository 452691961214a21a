// The record of calls: one line of JSON for each.
#pragma once

#include <string>
#include <string_view>

#include "api/call/tool.hpp"
#include "base/mutex.hpp"
#include "base/platform/file.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// The most commits that one page of a search may scan, and so cite.
inline constexpr uint64_t kMaxSearchWindow = 1'000'000;

// Appends to a record. Thread-safe.
class RecordWriter {
 public:
  // Creates the file if need be, for its owner alone.
  static Result<std::unique_ptr<RecordWriter>> open(const std::string& path);

  explicit RecordWriter(WritableFile file) : file_(std::move(file)) {}

  Status append(std::string_view tool, const Reply& reply, size_t filler);
  // For an event of the host's own. `json` has no line break.
  Status append(std::string json);

 private:
  const WritableFile file_;
  Mutex mutex_;
};

// Leaves out a last line that its writer did not finish. The page that it cites was never served.
std::string_view without_torn_line(std::string_view record);

// Checks a record's text, and returns the number of calls. An error names the line and the rule.
Result<size_t> verify_record(std::string_view text, const Tools& tools);

}  // namespace fossick
