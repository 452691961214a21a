#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/result.hpp"

namespace fossick {

// A zip file in memory, which it borrows.
class ZipArchive {
 public:
  struct Member {
    uint64_t offset = 0;  // In the directory.
    uint64_t size = 0;    // As declared. No more is ever inflated.
  };

  explicit ZipArchive(std::string_view bytes) : bytes_(bytes) {}
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive();

  // Reads the directory. Call it first, and once.
  Result<std::map<std::string, Member>> open();

  // Inflates a member piece by piece. The last piece is empty.
  Status read(const Member& member, FunctionRef<Status(std::string_view)> take);

 private:
  std::string_view bytes_;
  size_t position_ = 0;
  void* handle_ = nullptr;
};

}  // namespace fossick
