#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/background_job.hpp"
#include "base/deadline.hpp"
#include "base/worker_pool.hpp"
#include "odb/object_store.hpp"
#include "pack/delta_forest.hpp"
#include "pack/object_finder.hpp"

namespace fossick {

class ObjectReader;

// Objects that stand beside the stored ones, such as those of uncommitted work. Thread-safe.
class ObjectOverlay {
 public:
  virtual ~ObjectOverlay() = default;
  // Absent if it is not one of them.
  virtual std::optional<Result<Object>> read(ObjectReader& reader, const ObjectId& id,
                                             size_t max_bytes) const = 0;
};

// One thread's access to objects, for one call: it carries the call's deadline, and spreads work
// over the pool. Every object that it returns is proved undamaged (see Pack).
class ObjectReader {
 public:
  ObjectReader(const ObjectStore& store, WorkerPool& pool, const Deadline& deadline);

  // Does optional `work` now, within half of the remaining time. The work must only fill memos. Its
  // error is dropped, since the call that needs the result will hit it again. Returns false if the
  // work failed for another reason than an interruption.
  bool speculate(FunctionRef<Status(ObjectReader&)> work) const;
  // Adds a worker with its own reader to `job`. `work` must only fill memos. See also ReadAhead.
  void work_in_background(BackgroundJob& job, const Deadline& deadline,
                          std::function<void(ObjectReader&)> work) const;
  // True while a background worker may go on.
  bool has_spare_time() const { return !pool_.has_work_waiting() && deadline().check().ok(); }

  // The readers that this one makes for other threads get it too.
  void use_overlay(std::shared_ptr<const ObjectOverlay> overlay) { overlay_ = std::move(overlay); }

  const ObjectStore& store() const { return store_; }
  HashKind hash() const { return store_.hash(); }
  const Deadline& deadline() const { return unpacker_.deadline(); }
  WorkerPool& pool() const { return pool_; }

  // Hints that only make later reads quicker. See ObjectFinder.
  static constexpr size_t kPrefetchedAtOnce = ObjectFinder::kBatch;
  void prefetch(const ObjectId& id) const { finder_.prefetch(id); }
  void prefetch_all(std::span<const ObjectId> ids) { finder_.prefetch_all(ids); }

  // Tries every copy, and on a miss looks for new packs, since git may be repacking. Fails with
  // kMissing, kCorrupt, kIo or, before allocating, kObjectTooLarge. Errors name the object.
  Result<Object> read_any(const ObjectId& id, size_t max_bytes = SIZE_MAX);

  // As read_any(), but fails with kCorrupt if the object is not of `type`.
  Result<SharedBytes> read(const ObjectId& id, ObjectType type, size_t max_bytes = SIZE_MAX);

  // Reads a blob and checks its hash. Use it for text that is served: unlike CRCs, the hash catches
  // a pack and an index that were forged together.
  Result<SharedBytes> read_hashed_blob(const ObjectId& id, size_t max_bytes);

  // Usually gets the size without rebuilding the blob or its delta bases.
  Result<uint64_t> blob_size(const ObjectId& id);

  // The distinct ids that begin with `hex`: lower-case digits, from two up to a whole id.
  Result<std::vector<ObjectId>> ids_with_prefix(std::string_view hex);

  // A damaged index can make an object seem missing, so call this before skipping a missing object.
  Status verify_pack_indexes();

  // A sparse sample of the commits that are packed after `id`: most likely, somewhat older ones.
  std::vector<ObjectId> sample_commits_after(const ObjectId& id, size_t count);

  // Calls `task` with each index below `count`, on all cores, `batch` adjacent ones at a time. Each
  // thread has its own reader. Stops at the deadline or a failure; of several, any may be returned.
  Status for_each(size_t count, size_t batch, FunctionRef<Status(ObjectReader&, size_t)> task);

  // Visits distinct blobs on all cores, in the order that is cheapest for their deltas. Calls
  // on_failure(index, error) for a blob that cannot be read. Fails only if interrupted.
  Status visit_blobs(std::span<const ObjectId> ids, BlobVisitor visitor,
                     FunctionRef<void(size_t, const Error&)> on_failure);

 private:
  Result<Object> read_loose(size_t dir, const ObjectId& id, size_t max_bytes);
  Result<Object> read_from(const Pack& pack, const ObjectId& id, size_t max_bytes);
  Result<Object> read_best_copy(const ObjectId& id, size_t max_bytes);
  Result<bool> refresh_packs();

  const ObjectStore& store_;
  WorkerPool& pool_;
  Unpacker unpacker_;
  ObjectFinder finder_;
  std::shared_ptr<const ObjectOverlay> overlay_;
};

}  // namespace fossick
