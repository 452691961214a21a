#include "index/new_commits.hpp"

#include <queue>

#include "base/index_table.hpp"
#include "odb/commit.hpp"

namespace fossick {
namespace {

class NewCommits {
 public:
  uint32_t number_of(const ObjectId& id) {
    return numbers_.find_or_add(
        id.hash(), [&](uint32_t known) { return nodes_[known].id == id; },
        [&] { nodes_.push_back({id}); });
  }

  Status read_all(ObjectReader& reader, FunctionRef<bool(const ObjectId&)> is_known) {
    for (uint32_t number = 0; number < nodes_.size(); ++number) {
      if (is_known(nodes_[number].id)) continue;
      const Result<SharedBytes> bytes = reader.read(nodes_[number].id, ObjectType::kCommit);
      const Result<CommitHeader> header =
          bytes.ok() ? CommitHeader::parse(bytes->view(), reader.hash()) : bytes.error();
      TRY(reader.deadline().check());
      if (header.ok()) add_parents(number, *header);
    }
    return {};
  }

  // A forged cycle is left out, with all behind it.
  std::vector<ObjectId> take_in_order() {
    std::priority_queue<std::pair<uint64_t, uint32_t>> ready;
    const auto offer = [&](uint32_t number) {
      if (const Node& node = nodes_[number]; node.date && node.children == 0)
        ready.emplace(*node.date, number);
    };
    for (uint32_t number = 0; number < nodes_.size(); ++number) offer(number);
    std::vector<ObjectId> order;
    while (!ready.empty()) {
      const Node& node = nodes_[ready.top().second];
      ready.pop();
      order.push_back(node.id);
      for (const uint32_t parent :
           std::span(parents_).subspan(node.parents.begin, node.parents.size())) {
        --nodes_[parent].children;
        offer(parent);
      }
    }
    return order;
  }

 private:
  struct Node {
    ObjectId id;
    std::optional<uint64_t> date;  // Absent unless it is new.
    Range parents;
    uint32_t children = 0;  // Those that are not yet in the order.
  };

  void add_parents(uint32_t number, const CommitHeader& header) {
    const auto first = static_cast<uint32_t>(parents_.size());
    for (size_t i = 0; i < header.parent_count(); ++i) {
      if (!header.parent(i)) return;
    }
    for (size_t i = 0; i < header.parent_count(); ++i) {
      parents_.push_back(number_of(header.parent(i).value()));
      ++nodes_[parents_.back()].children;
    }
    nodes_[number].date = header.order_date();
    nodes_[number].parents = {first, static_cast<uint32_t>(parents_.size())};
  }

  IndexTable numbers_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> parents_;
};

}  // namespace

Result<std::vector<ObjectId>> find_new_commits(ObjectReader& reader, std::span<const ObjectId> tips,
                                               FunctionRef<bool(const ObjectId&)> is_known) {
  NewCommits commits;
  for (const ObjectId& tip : tips) commits.number_of(tip);
  TRY(commits.read_all(reader, is_known));
  return commits.take_in_order();
}

}  // namespace fossick
