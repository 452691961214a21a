#include "odb/commit_graph.hpp"

#include <algorithm>
#include <map>

#include "base/digest.hpp"

namespace fossick {
namespace {

constexpr size_t kHeaderSize = 8;
constexpr size_t kRowFieldsSize = 16;  // After the tree: two parents, then generation and date.
constexpr size_t kFilterHeaderSize = 12;
constexpr uint32_t kNoParent = 0x70000000;
constexpr uint32_t kHighBit = 1U << 31;

using Chunks = std::map<std::string_view, std::string_view>;

Result<Chunks> parse_chunks(std::string_view bytes, HashKind hash) {
  constexpr size_t kRowSize = 12;
  if (bytes.size() < kHeaderSize || !bytes.starts_with("CGPH\1") ||
      byte_at(bytes, 5) != (hash == HashKind::kSha1 ? 1 : 2)) {
    return corrupt("its header is damaged, or of another version");
  }
  const size_t table_end = kHeaderSize + byte_at(bytes, 6) * kRowSize;
  if (bytes.size() < table_end + kRowSize + raw_size(hash)) return corrupt("it is cut short");
  Chunks chunks;
  for (size_t row = kHeaderSize; row < table_end; row += kRowSize) {
    const uint64_t begin = load_be64(bytes, row + 4);
    const uint64_t end = load_be64(bytes, row + kRowSize + 4);
    if (begin > end || end > bytes.size()) return corrupt("a chunk lies outside it");
    chunks.emplace(bytes.substr(row, 4), bytes.substr(begin, end - begin));
  }
  return chunks;
}

}  // namespace

Result<CommitGraph> CommitGraph::open(const Layout& layout, HashKind hash) {
  const std::vector<std::string>& object_dirs = layout.object_dirs;
  CommitGraph graph;
  for (const std::string& dir : object_dirs) {
    const Status single = graph.add_file(layout.roots.read(dir + "/info/commit-graph"), hash);
    if (single.ok()) return graph;
    if (single.error().kind() != ErrorKind::kMissing) return single.error();

    const FileBytes chain =
        TRY(layout.roots.read_optional(dir, "info/commit-graphs/commit-graph-chain"));
    for (std::string_view rest = chain.view(); !rest.empty();) {
      const std::optional<ObjectId> layer = ObjectId::from_hex(take_line(rest), hash);
      if (!layer) return corrupt("its chain is damaged");
      const std::string name = concat("/info/commit-graphs/graph-", layer->hex(), ".graph");
      const auto holder = std::ranges::find_if(object_dirs, [&name](const std::string& folder) {
        const Result<FileStatus> status = file_status(folder + name);
        return !status.ok() || status->exists();
      });
      if (holder == object_dirs.end()) return corrupt("a layer of its chain is gone");
      TRY(graph.add_file(layout.roots.read(*holder + name), hash));
    }
    if (!graph.layers_.empty()) return graph;
  }
  return missing("there is none");
}

Status CommitGraph::add_file(Result<FileBytes> file, HashKind hash) {
  files_.push_back(TRY(std::move(file)));
  return add_layer(files_.back().view(), hash);
}

Status CommitGraph::add_layer(std::string_view bytes, HashKind hash) {
  Chunks chunks = TRY(parse_chunks(bytes, hash));
  std::string bases;  // Each layer lists the checksums of the layers below it.
  for (const Layer& base : layers_) bases += base.bytes.substr(base.bytes.size() - raw_size(hash));
  if (chunks["BASE"] != bases) return corrupt("its layers do not belong together");

  Layer layer{.bytes = bytes, .hash = hash, .first_position = size_};
  layer.ids = TRY(IdTable::parse(chunks["OIDF"], chunks["OIDL"], hash, raw_size(hash)));
  const size_t count = layer.ids.size();
  layer.commits = chunks["CDAT"];
  layer.extra_parents = chunks["EDGE"];
  if (layer.commits.size() != count * (raw_size(hash) + kRowFieldsSize) ||
      count >= kNoParent - size_) {
    return corrupt("its list of commits has the wrong size");
  }
  if (chunks["GDA2"].size() == count * 4) layer.date_offsets = chunks["GDA2"];
  if (chunks["BIDX"].size() == count * 4 && chunks["BDAT"].size() >= kFilterHeaderSize) {
    layer.filter_ends = chunks["BIDX"];
    layer.filters = chunks["BDAT"];
  }
  layers_.push_back(layer);
  size_ += layer.ids.size();
  return {};
}

bool CommitGraph::checksums_match() const {
  return std::ranges::all_of(
      layers_, [](const Layer& layer) { return ends_in_own_digest(layer.hash, layer.bytes); });
}

size_t CommitGraph::byte_size() const {
  size_t bytes = 0;
  for (const Layer& layer : layers_) bytes += layer.bytes.size();
  return bytes;
}

bool CommitGraph::has_bloom_filters() const {
  return std::ranges::any_of(layers_, [](const Layer& layer) { return !layer.filters.empty(); });
}

bool CommitGraph::has_reliable_dates() const {
  return std::ranges::any_of(layers_,
                             [](const Layer& layer) { return !layer.date_offsets.empty(); });
}

std::optional<uint32_t> CommitGraph::find(const ObjectId& id) const {
  for (const Layer& layer : layers_) {
    layer.ids.prefetch(id);
    if (const auto row = layer.ids.find(id)) return layer.first_position + *row;
  }
  return std::nullopt;
}

const CommitGraph::Layer& CommitGraph::layer_of(uint32_t position) const {
  return *std::prev(std::ranges::upper_bound(layers_, position, {}, &Layer::first_position));
}

ObjectId CommitGraph::id_at(uint32_t position) const {
  const Layer& layer = layer_of(position);
  return layer.ids.at(position - layer.first_position);
}

bool CommitGraph::read(uint32_t position, Commit& commit) const {
  const Layer& layer = layer_of(position);
  const size_t row = position - layer.first_position;
  const size_t id_size = raw_size(layer.hash);
  const std::string_view fields = layer.commits.substr(row * (id_size + kRowFieldsSize));

  // The graph keeps 34 bits of a date. A longer date shows up as an overflowing offset, and a date
  // that git could not parse is stored as 0. Neither can be used.
  commit.date = load_be64(fields, id_size + 8) & ((uint64_t{1} << 34) - 1);
  if (commit.date == 0 || layer.date_offsets.empty() ||
      load_be32(layer.date_offsets, row * 4) >= kHighBit) {
    return false;
  }
  commit.tree = ObjectId::from_raw(fields.substr(0, id_size));

  commit.parents.clear();
  const uint32_t first = load_be32(fields, id_size);
  const uint32_t second = load_be32(fields, id_size + 4);
  if (first != kNoParent) commit.parents.push_back(first);
  if (second >= kHighBit) {  // An octopus merge: a list of parents, the last one flagged.
    uint32_t edge = 0;
    for (size_t at = size_t{second - kHighBit} * 4; edge < kHighBit; at += 4) {
      if (at + 4 > layer.extra_parents.size()) return false;
      edge = load_be32(layer.extra_parents, at);
      commit.parents.push_back(edge & ~kHighBit);
    }
  } else if (second != kNoParent) {
    commit.parents.push_back(second);
  }
  for (const uint32_t parent : commit.parents) {
    if (parent >= size_) return false;
    prefetch(parent);
  }
  if (!layer.filters.empty())
    prefetch_memory(layer.filters, kFilterHeaderSize + load_be32(layer.filter_ends, row * 4) - 1,
                    1);
  return true;
}

void CommitGraph::prefetch(uint32_t position) const {
  const Layer& layer = layer_of(position);
  const size_t row = position - layer.first_position;
  const size_t row_size = raw_size(layer.hash) + kRowFieldsSize;
  prefetch_memory(layer.commits, row * row_size, row_size);
  prefetch_memory(layer.date_offsets, row * 4, 1);
  prefetch_memory(layer.filter_ends, row * 4, 1);
}

bool CommitGraph::may_have_changed(uint32_t position, const BloomKey& key) const {
  const Layer& layer = layer_of(position);
  if (layer.filters.empty()) return true;
  const size_t row = position - layer.first_position;
  const size_t begin = row == 0 ? 0 : load_be32(layer.filter_ends, (row - 1) * 4);
  const size_t end = load_be32(layer.filter_ends, row * 4);
  if (begin > end || end > layer.filters.size() - kFilterHeaderSize) return true;
  return key.may_be_in(layer.filters.substr(kFilterHeaderSize + begin, end - begin),
                       load_be32(layer.filters, 0), load_be32(layer.filters, 4));
}

}  // namespace fossick
