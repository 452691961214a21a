#include "extract/word/zip_archive.hpp"

#include <minizip/unzip.h>

#include <array>

#include "base/bytes.hpp"

namespace fossick {

ZipArchive::~ZipArchive() {
  if (handle_ != nullptr) unzClose(handle_);
}

Result<std::map<std::string, ZipArchive::Member>> ZipArchive::open() {
  zlib_filefunc64_def io{.opaque = this};
  io.zopen64_file = [](void* archive, const void* /*name*/, int /*mode*/) { return archive; };
  io.zread_file = [](void* archive, void* /*stream*/, void* buffer, uLong size) -> uLong {
    ZipArchive& self = *static_cast<ZipArchive*>(archive);
    const size_t count = self.bytes_.copy(static_cast<char*>(buffer), size, self.position_);
    self.position_ += count;
    return count;
  };
  io.ztell64_file = [](void* archive, void* /*stream*/) -> ZPOS64_T {
    return static_cast<ZipArchive*>(archive)->position_;
  };
  io.zseek64_file = [](void* archive, void* /*stream*/, ZPOS64_T offset, int origin) -> long {
    ZipArchive& self = *static_cast<ZipArchive*>(archive);
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += self.position_;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += self.bytes_.size();
    if (offset > self.bytes_.size()) return -1;
    self.position_ = offset;
    return 0;
  };
  io.zclose_file = io.zerror_file = [](void* /*archive*/, void* /*stream*/) { return 0; };
  handle_ = unzOpen2_64("", &io);
  if (handle_ == nullptr) return invalid("it is no zip archive, or it has a password");

  std::map<std::string, Member> members;
  for (int step = unzGoToFirstFile(handle_); step != UNZ_END_OF_LIST_OF_FILE;
       step = unzGoToNextFile(handle_)) {
    unz_file_info64 info{};
    std::array<char, 256> name{};
    if (step != UNZ_OK || unzGetCurrentFileInfo64(handle_, &info, name.data(), name.size() - 1,
                                                  nullptr, 0, nullptr, 0) != UNZ_OK) {
      return invalid("its zip directory is damaged");
    }
    members[name.data()] = {unzGetOffset64(handle_), info.uncompressed_size};
  }
  return members;
}

Status ZipArchive::read(const Member& member, FunctionRef<Status(std::string_view)> take) {
  Error damaged = invalid("it cannot be unpacked");
  if (unzSetOffset64(handle_, member.offset) != UNZ_OK || unzOpenCurrentFile(handle_) != UNZ_OK) {
    return damaged;
  }
  std::string buffer(std::clamp<uint64_t>(member.size, 1, kMiB), '\0');
  while (const int count =
             unzReadCurrentFile(handle_, buffer.data(), static_cast<unsigned>(buffer.size()))) {
    if (count < 0) return damaged;
    TRY(take({buffer.data(), static_cast<size_t>(count)}));
  }
  return unzCloseCurrentFile(handle_) == UNZ_OK ? take("") : damaged;
}

}  // namespace fossick
