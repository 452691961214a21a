#include "odb/object_reader.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "odb/loose.hpp"

namespace fossick {
namespace {

// True if the failure belongs to one copy of an object, so that another copy may be good.
bool is_of_one_copy(const Error& error) {
  return error.kind() == ErrorKind::kCorrupt || error.kind() == ErrorKind::kIo;
}

}  // namespace

ObjectReader::ObjectReader(const ObjectStore& store, WorkerPool& pool, const Deadline& deadline)
    : store_(store),
      pool_(pool),
      unpacker_(store.cache_of(WorkerPool::worker_number()), store.object_max_bytes(), deadline),
      finder_(store.packs()) {}

bool ObjectReader::speculate(FunctionRef<Status(ObjectReader&)> work) const {
  ObjectReader speculative(store_, pool_, deadline().halfway());
  speculative.use_overlay(overlay_);
  const Status status = work(speculative);
  return status.ok() || status.error().is_interruption();
}

void ObjectReader::work_in_background(BackgroundJob& job, const Deadline& deadline,
                                      std::function<void(ObjectReader&)> work) const {
  job.add_worker(pool_, deadline,
                 [&store = store_, &pool = pool_, overlay = overlay_,
                  work = std::move(work)](const Deadline& own) {
                   ObjectReader reader(store, pool, own);
                   reader.use_overlay(overlay);
                   work(reader);
                 });
}

Result<bool> ObjectReader::refresh_packs() {
  std::shared_ptr<const PackSet> current = TRY(store_.refresh());
  if (current == finder_.packs()) return false;
  finder_ = ObjectFinder(std::move(current));
  return true;
}

Result<Object> ObjectReader::read_loose(size_t dir, const ObjectId& id, size_t max_bytes) {
  const std::string name = id.hex().insert(2, "/");
  const auto decode = [&]() -> Result<Object> {
    const FileBytes file = TRY(store_.roots().read(concat(store_.object_dirs()[dir], '/', name)));
    return decode_loose_object(file.view(), id, std::min(max_bytes, store_.object_max_bytes()),
                               unpacker_.inflater(), deadline());
  };
  Result<Object> object = decode();
  if (object.ok() || !is_of_one_copy(object.error())) return object;
  return object.error().at("in ", ObjectStore::label(dir, name));
}

Result<Object> ObjectReader::read_from(const Pack& pack, const ObjectId& id, size_t max_bytes) {
  const std::optional<PackedObject> where = TRY(PackSet::find_in(pack, id));
  if (!where) return missing("it is in another pack");
  Result<Object> object = unpacker_.read(*where, max_bytes);
  if (object.ok() || object.error().kind() != ErrorKind::kCorrupt) return object;
  return object.error().at("in ", pack.name().label, ".pack");
}

// Tries every copy. If none is good, kIo outranks kCorrupt, since the unread copy may be intact.
Result<Object> ObjectReader::read_best_copy(const ObjectId& id, size_t max_bytes) {
  std::optional<Error> failure;
  const size_t dirs = store_.object_dirs().size();
  const PackSet::Packs& packs = finder_.packs()->packs();
  for (size_t place = 0; place < dirs + packs.size(); ++place) {
    Result<Object> copy = place < dirs ? read_loose(place, id, max_bytes)
                                       : read_from(*packs[place - dirs], id, max_bytes);
    if (copy.ok()) return copy;
    const ErrorKind kind = copy.error().kind();
    if (kind == ErrorKind::kMissing) continue;
    if (!is_of_one_copy(copy.error())) return copy;
    if (!failure || kind == ErrorKind::kIo) failure = copy.error();
  }
  return failure ? *failure : missing("it is not in the repository");
}

Result<Object> ObjectReader::read_any(const ObjectId& id, size_t max_bytes) {
  if (const std::optional<PackedObject> where = finder_.find(id)) [[likely]] {
    Result<Object> object = unpacker_.read(*where, max_bytes);
    if (object.ok()) return object;
    if (object.error().kind() != ErrorKind::kCorrupt) return object.error().at("object ", id.hex());
  }
  if (auto object = overlay_ ? overlay_->read(*this, id, max_bytes) : std::nullopt)
    return std::move(*object);
  while (true) {
    TRY(deadline().check());
    Result<Object> object = read_best_copy(id, max_bytes);
    if (object.ok()) return object;
    if (id == empty_tree_id(hash())) return Object{ObjectType::kTree};
    if (object.error().kind() == ErrorKind::kObjectTooLarge || !TRY(refresh_packs())) {
      return object.error().at("object ", id.hex());
    }
  }
}

Result<SharedBytes> ObjectReader::read(const ObjectId& id, ObjectType type, size_t max_bytes) {
  Object object = TRY(read_any(id, max_bytes));
  if (object.type != type) {
    return corrupt("object ", id.hex(), ": it is a ", type_name(object.type), " where a ",
                   type_name(type), " belongs");
  }
  return std::move(object.bytes);
}

Result<SharedBytes> ObjectReader::read_hashed_blob(const ObjectId& id, size_t max_bytes) {
  SharedBytes bytes = TRY(read(id, ObjectType::kBlob, max_bytes));
  if (!store_.is_content_of(id, bytes.view())) {
    return corrupt("object ", id.hex(), ": it does not match its id");
  }
  return bytes;
}

Result<uint64_t> ObjectReader::blob_size(const ObjectId& id) {
  if (const std::optional<PackedObject> where = finder_.find(id)) {
    if (const std::optional<uint64_t> size = unpacker_.proved_size(*where)) return *size;
  }
  return TRY(read(id, ObjectType::kBlob)).size();
}

Result<std::vector<ObjectId>> ObjectReader::ids_with_prefix(std::string_view hex) {
  std::string padded(hex);
  padded.resize(hex_size(hash()), '0');
  const ObjectId lowest = ObjectId::from_hex(padded, hash()).value();
  std::vector<ObjectId> ids;

  // Loose objects come first, since git packs an object before it deletes the loose one.
  const std::string_view folder = hex.substr(0, 2);
  for (size_t dir = 0; dir < store_.object_dirs().size(); ++dir) {
    const auto names = store_.roots().list(concat(store_.object_dirs()[dir], '/', folder));
    if (!names.ok()) return names.error().at(ObjectStore::label(dir, folder));
    for (const std::string& name : *names) {
      const std::optional<ObjectId> id = ObjectId::from_hex(concat(folder, name), hash());
      if (id && name.starts_with(hex.substr(2))) ids.push_back(*id);
    }
  }
  do {
    TRY(deadline().check());
    for (const auto& pack : finder_.packs()->packs()) {
      const Result<const PackIndex*> index = pack->open_index();
      if (!index.ok() && index.error().kind() == ErrorKind::kIo) return index.error();
      if (!index.ok()) continue;
      const IdTable& table = (*index)->ids();
      for (uint32_t at = table.lower_bound(lowest);
           at < table.size() && to_hex(table.raw_at(at)).starts_with(hex); ++at) {
        ids.push_back(table.at(at));
      }
    }
  } while (TRY(refresh_packs()));

  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

Status ObjectReader::verify_pack_indexes() {
  for (const auto& pack : finder_.packs()->packs()) TRY(pack->verify_index());
  return {};
}

std::vector<ObjectId> ObjectReader::sample_commits_after(const ObjectId& id, size_t count) {
  const std::optional<PackedObject> where = finder_.find(id);
  if (!where) return {};
  return where->pack->sample_commits_after(where->offset(), count);
}

Status ObjectReader::for_each(size_t count, size_t batch,
                              FunctionRef<Status(ObjectReader&, size_t)> task) {
  Batches batches(count, batch);
  std::once_flag failed;
  Status outcome;
  const auto work = [&](ObjectReader& reader) {
    batches.take_all([&](size_t index) {
      Status status = task(reader, index);
      if (status.ok()) status = reader.deadline().check();
      if (status.ok()) return true;
      std::call_once(failed, [&] { outcome = status; });
      batches.stop();
      return false;
    });
  };
  pool_.run(
      batches.spare(), [&] { work(*this); },
      [&] {
        ObjectReader helper(store_, pool_, deadline());
        helper.use_overlay(overlay_);
        work(helper);
      });
  return outcome;
}

Status ObjectReader::visit_blobs(std::span<const ObjectId> ids, BlobVisitor visitor,
                                 FunctionRef<void(size_t, const Error&)> on_failure) {
  const std::shared_ptr<const PackSet> packs = finder_.packs();  // Keeps the forest's packs open.
  std::vector<PackedObject> places(ids.size());
  constexpr size_t kRun = 64 * kPrefetchedAtOnce;
  TRY(for_each((ids.size() + kRun - 1) / kRun, 1, [&](ObjectReader& reader, size_t run) {
    // A helper's reader may have a newer pack set, which `packs` does not keep open.
    if (reader.finder_.packs() != packs) return Status();
    for (size_t i = run * kRun; i < std::min((run + 1) * kRun, ids.size()); ++i) {
      if (i % kPrefetchedAtOnce == 0)
        reader.prefetch_all(ids.subspan(i, std::min(kPrefetchedAtOnce, ids.size() - i)));
      places[i] = reader.finder_.find(ids[i]).value_or(PackedObject());
    }
    return Status();
  }));

  std::vector<uint8_t> visited(ids.size());
  const auto visit_and_mark = [&](const BlobVisit& visit) {
    if (visit.wanted) visited[*visit.wanted] = 1;
    return visitor(visit);
  };
  const DeltaForest forest = TRY(DeltaForest::plan(places, pool_, deadline()));
  TRY(for_each(forest.tree_count(), 1, [&](ObjectReader& reader, size_t tree) {
    return forest.visit_tree(tree, reader.unpacker_, visit_and_mark);
  }));

  // The blobs not yet visited are loose, absent, or damaged in at least one copy.
  std::vector<size_t> rest;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (visited[i] == 0) rest.push_back(i);
  }
  return for_each(rest.size(), 4, [&](ObjectReader& reader, size_t i) -> Status {
    const Result<SharedBytes> blob = reader.read(ids[rest[i]], ObjectType::kBlob);
    if (blob.ok()) {
      visitor({.wanted = rest[i], .bytes = blob->view()});
    } else if (blob.error().is_interruption()) {
      return blob.error();
    } else {
      on_failure(rest[i], blob.error());
    }
    return {};
  });
}

}  // namespace fossick
