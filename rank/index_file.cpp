#include "rank/index_file.hpp"

#include "base/bytes.hpp"
#include "base/quick_hash.hpp"

namespace fossick {

Result<IndexFile> IndexFile::open(const std::string& folder) {
  return IndexFile(TRY(WritableFile::open_in_folder(folder, "embeddings")));
}

Status IndexFile::start(std::string header, size_t record_size) {
  header_ = std::move(header);
  record_size_ = record_size;
  read_up_to_ = header_.size();
  std::string buffer(header_.size(), '\0');
  if (TRY(file_.read_at(0, buffer)) == header_) return {};
  TRY(file_.truncate(0));
  return file_.write_at(0, header_);
}

Status IndexFile::read_new(FunctionRef<void(std::string_view)> visit) {
  constexpr size_t kRecordsPerRead = 256;
  const uint64_t seed = quick_hash(header_);
  std::string buffer(kRecordsPerRead * stride(), '\0');
  for (std::string_view rest;
       (rest = TRY(file_.read_at(read_up_to_, buffer))).size() >= stride();) {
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
  // Overwrite any partly written record at the end.
  const size_t end = std::max(TRY(file_.size()), header_.size());
  return file_.write_at(end - (end - header_.size()) % stride(), sealed);
}

}  // namespace fossick
