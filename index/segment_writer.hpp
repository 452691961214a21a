#pragma once

#include <deque>

#include "base/hash_map.hpp"
#include "base/index_table.hpp"
#include "index/commit_digest.hpp"
#include "index/format.hpp"

namespace fossick {

// Gathers commits in memory, and lays them out as one segment.
class SegmentWriter {
 public:
  // A commit must come before its parents.
  void add(const ObjectId& id, const CommitDigest& digest);

  // Roughly what it holds.
  size_t memory() const;

  std::string finish(HashKind hash, std::string pack_names) &&;

 private:
  // Distinct texts, numbered as they come.
  class Names {
   public:
    uint32_t number_of(std::string_view name);
    std::string_view operator[](uint32_t number) const { return slice(text_, ranges_[number]); }
    uint32_t size() const { return numbers_.size(); }
    size_t memory() const { return text_.size() + vector_memory(ranges_) + numbers_.memory(); }

   private:
    IndexTable numbers_;
    std::string text_;
    std::vector<Range> ranges_;
  };
  struct Postings {
    std::string bytes;
    uint32_t last_place = 0;
  };

  uint32_t append_counted(index_format::Section section, std::string_view bytes);
  uint32_t add_summary(const CommitDigest::Summary& summary);
  void add_file(const CommitDigest::FileDigest& file);
  void add_words(std::string_view words, uint32_t place);
  void lay_out_commits();
  void lay_out_changes();
  void lay_out_words();

  std::array<std::string, index_format::kSectionCount> sections_;
  std::vector<ObjectId> ids_;
  std::vector<index_format::CommitRow> commits_;
  std::vector<std::vector<ObjectId>> parents_;
  size_t unlisted_commits_ = 0;
  HashMap<std::string, uint32_t> people_;
  std::vector<index_format::ChangeRow> changes_;
  uint32_t places_ = 0;
  Names paths_;
  Names versions_;
  Names words_;
  std::deque<Postings> postings_;
  size_t posting_bytes_ = 0;
};

}  // namespace fossick
