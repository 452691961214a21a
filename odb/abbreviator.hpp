#pragma once

#include <map>

#include "odb/object_store.hpp"

namespace fossick {

// Shortens ids as git does: to some least length, or more if another object's id begins the same.
// It reads each folder of loose objects once, so it suits one answer and no more.
class Abbreviator {
 public:
  // With `ignores_others`, every id gets just the least length, and so tells nothing of other
  // objects.
  Abbreviator(const ObjectStore& store, bool ignores_others)
      : store_(store), packs_(store.packs()), ignores_others_(ignores_others) {}

  // git's default, which grows with the number of packed objects.
  size_t usual_length();

  // `hex` is a whole id. A `length` of 0 stands for the usual one.
  std::string_view shorten(std::string_view hex, size_t length = 0);

 private:
  const std::vector<ObjectId>& loose_ids(std::string_view folder);

  const ObjectStore& store_;
  const std::shared_ptr<const PackSet> packs_;
  const bool ignores_others_;
  size_t usual_length_ = 0;
  std::map<std::string, std::vector<ObjectId>, std::less<>> loose_;
};

}  // namespace fossick
