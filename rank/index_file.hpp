#pragma once

#include <string>

#include "base/function_ref.hpp"
#include "base/platform/file.hpp"

namespace fossick {

// A header, then records of one size, each ending in its checksum. They are only ever appended, so
// a process that is killed, or that races with another, loses whole records and nothing else.
// It needs no more than its one descriptor, and so works in a confined process.
class IndexFile {
 public:
  // Creates the folder and the file if need be, for their owner alone. One that may not be written
  // is only read.
  static Result<IndexFile> open(const std::string& folder);

  // Empties the file unless it begins with `header`. Call it first.
  Status start(std::string header, size_t record_size);

  // Visits the undamaged records that no earlier call has, without their checksums.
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
