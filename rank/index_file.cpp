#include "rank/index_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.hpp"
#include "rank/quick_hash.hpp"

namespace fossick {

Result<IndexFile> IndexFile::open(const std::string& folder) {
  constexpr int kFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  for (size_t end = 0; end != kNotFound;) {
    end = folder.find('/', end + 1);
    mkdir(folder.substr(0, end).c_str(), 0700);  // If this matters, the open below says why.
  }
  const std::string path = folder + "/embeddings";
  Descriptor writable(::open(path.c_str(), kFlags | O_RDWR | O_CREAT, 0600));
  if (writable.number() >= 0) return IndexFile(std::move(writable));
  Error cause = last_system_error();
  Descriptor readable(::open(path.c_str(), kFlags | O_RDONLY));
  if (readable.number() >= 0) return IndexFile(std::move(readable));
  return cause;
}

Status IndexFile::start(std::string header, size_t record_size) {
  header_ = std::move(header);
  record_size_ = record_size;
  read_up_to_ = header_.size();
  std::string buffer(header_.size(), '\0');
  if (TRY(read_at(0, buffer)) == header_) return {};
  return ftruncate(file_.number(), 0) == 0 ? write_at(0, header_) : last_system_error();
}

Status IndexFile::read_new(FunctionRef<void(std::string_view)> visit) {
  constexpr size_t kRecordsPerRead = 256;
  const uint64_t seed = quick_hash(header_);
  std::string buffer(kRecordsPerRead * stride(), '\0');
  for (std::string_view rest; (rest = TRY(read_at(read_up_to_, buffer))).size() >= stride();) {
    for (; rest.size() >= stride(); rest.remove_prefix(stride()), read_up_to_ += stride()) {
      const std::string_view record = rest.substr(0, record_size_);
      if (quick_hash(record, seed) == load_little_endian<uint64_t>(rest, record_size_))
        visit(record);
    }
  }
  return {};
}

Status IndexFile::append(std::string_view records) {
  const uint64_t seed = quick_hash(header_);
  std::string sealed;
  for (; !records.empty(); records.remove_prefix(record_size_)) {
    sealed += records.substr(0, record_size_);
    append_little_endian(sealed, quick_hash(records.substr(0, record_size_), seed));
  }
  return write_at(TRY(end_of_records()), sealed);
}

// A torn record at the end is overwritten.
Result<size_t> IndexFile::end_of_records() const {
  const off_t size = lseek(file_.number(), 0, SEEK_END);
  if (size < 0) return last_system_error();
  const size_t end = std::max(static_cast<size_t>(size), header_.size());
  return end - (end - header_.size()) % stride();
}

Result<std::string_view> IndexFile::read_at(size_t offset, std::string& buffer) const {
  const ssize_t count =
      pread(file_.number(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
  if (count < 0) return last_system_error();
  return std::string_view(buffer.data(), static_cast<size_t>(count));
}

Status IndexFile::write_at(size_t offset, std::string_view bytes) {
  const bool is_written = lseek(file_.number(), static_cast<off_t>(offset), SEEK_SET) >= 0 &&
                          write_all(file_.number(), bytes);
  return is_written ? Status() : last_system_error();
}

}  // namespace fossick
