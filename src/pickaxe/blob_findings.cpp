#include "pickaxe/blob_findings.hpp"

#include <mutex>

namespace fossick {

uint32_t BlobFindings::request(const ObjectId& id) {
  const uint32_t number =
      numbers_.find_or_add(id.hash(), [&](uint32_t known) { return blobs_[known].id == id; });
  if (number == blobs_.size()) blobs_.push_back({id});
  if (blobs_[number].state == State::kUnread) {
    blobs_[number].state = State::kRequested;
    requested_.push_back(number);
  }
  return number;
}

Status BlobFindings::read(ObjectReader& reader, const BlobMatcher& matcher) {
  const std::vector<uint32_t> numbers = std::exchange(requested_, {});
  std::vector<ObjectId> ids;
  ids.reserve(numbers.size());
  for (const uint32_t number : numbers) {
    ids.push_back(blobs_[number].id);
    blobs_[number].state = State::kUnread;
  }
  std::mutex mutex;
  failures_.clear();
  return reader.visit_blobs(
      ids,
      [&](const BlobVisit& visit) {
        const BlobMatcher::Finding finding = matcher.match(visit);
        if (visit.wanted) {
          Blob& blob = blobs_[numbers[*visit.wanted]];
          blob.state = State::kRead;
          blob.finding = finding;
        }
        return finding.is_empty();
      },
      [&](size_t index, const Error& error) {
        const std::lock_guard lock(mutex);
        failures_.emplace(numbers[index], error);
      });
}

Result<BlobMatcher::Finding> BlobFindings::operator[](uint32_t number) const {
  if (blobs_[number].state != State::kRead) return failures_.at(number);
  return blobs_[number].finding;
}

}  // namespace fossick
