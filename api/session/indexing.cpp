#include "api/session/indexing.hpp"

namespace fossick {

Result<size_t> update_index(Session& session, const IndexingRun& run,
                            FunctionRef<void(IndexFolder::Progress)> report) {
  constexpr size_t kCacheBytes = 96 * kMiB;
  Options options = session.options();
  if (!options.sealed) options.all_branches = options.all_tags = true;
  const auto repository =
      TRY(Repository::open(options.repository, session.repository().layout().roots, run.environment,
                           {.cache_max_bytes = kCacheBytes, .threads = options.threads}));
  WorkerPool pool(options.threads);
  ObjectReader reader(repository->objects(), pool, run.deadline);
  const std::shared_ptr<const Scope> scope = TRY(Scope::read(*repository, reader, options, 0));
  ScopedCommits commits(
      scope, std::make_shared<CommitTable>(*repository, scope->pin(), scope->shallow_cuts()));
  const Screen& screen = session.screen();
  IndexFolder::Update update{.repository = *repository,
                             .shallow_cuts = scope->shallow_cuts(),
                             .screen = {std::bind_front(&Screen::is_credential, &screen),
                                        std::bind_front(&Screen::withholds, &screen)},
                             .report = report,
                             .verifies = run.verifies};
  for (const Commit* tip : *TRY(commits.tips(reader))) update.tips.push_back(tip->id());
  try {
    return session.index_folder().update(reader, update);
  } catch (const IndexDamaged&) {
    update.verifies = true;
    return session.index_folder().update(reader, update);
  }
}

// A failure, such as a full disk, is not tried again until the scope changes.
void keep_index_current(Session& session, const GitEnvironment& environment) {
  lower_thread_priority();
  std::shared_ptr<const Scope> indexed;
  for (size_t ignored = 0;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const std::shared_ptr<const HistoryIndex> index = session.index();
    const bool met_damage =
        std::exchange(ignored, index->ignored().size()) < index->ignored().size();
    if (const auto scope = session.scope(); std::exchange(indexed, scope) == scope && !met_damage)
      continue;
    try {
      const auto added = update_index(session, {environment, Deadline(), met_damage},
                                      [](IndexFolder::Progress) {});
      if (added.ok() && indexed && (*added > 0 || !index->find(indexed->pin())))
        session.reopen_index();
    } catch (const std::exception&) {
      continue;
    }
  }
}

}  // namespace fossick
