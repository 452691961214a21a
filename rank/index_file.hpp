#pragma once

#include <string>

#include "base/function_ref.hpp"
#include "base/platform/file.hpp"

namespace fossick {

// A file with a header and then fixed-size records, each ending in a checksum. Records are only
// appended, so a process that is killed or races with another loses whole records and nothing else.
// The file is opened only once, so it keeps working after the process is confined.
class IndexFile {
 public:
  // Creates the folder and the file if needed, for their owner alone. A file that cannot be written
  // is opened read-only.
  static Result<IndexFile> open(const std::string& folder);

  // Resets the file to just `header`, unless it already begins with it. Call it first.
  Status start(std::string header, size_t record_size);

  // Visits the undamaged records that no earlier call has visited, without their checksums.
  Status read_new(FunctionRef<void(std::string_view)> visit);

  Status append(std::string_view records);

 private:
  explicit IndexFile(WritableFile file) : file_(std::move(file)) {}

  size_t stride() const { return record_size_ + sizeof(uint64_t); }

  WritableFile file_;
  std::string header_;
  size_t record_size_ = 0;
  size_t read_up_to_ = 0;
};

}  // namespace fossick
