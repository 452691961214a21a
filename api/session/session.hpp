#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "api/call/arguments_json.hpp"
#include "api/call/cursors.hpp"
#include "api/call/query_cache.hpp"
#include "api/record/record.hpp"
#include "api/session/components.hpp"
#include "base/mutex.hpp"
#include "index/index_folder.hpp"

namespace fossick {

// What a front end decides about its session, beside the host's options.
struct FrontEnd {
  GitEnvironment environment;
  // Runs once every file that will be written is open, and before the repository is read.
  std::function<void()> before_reading = [] {};
  // Lets the session open on a branch that has no commits yet. Calls are refused until it has one.
  bool waits_for_first_commit = false;
  // Pages are only printed, so they get no JSON, and their text need not be UTF-8. Not with a
  // record.
  bool only_prints = false;
};

// One open repository with its options, caches, cursors and record: what every front end calls.
// Thread-safe.
class Session {
 public:
  // Errors are for the host, and may hold its paths.
  static Result<std::unique_ptr<Session>> open(Options options, Tools granted,
                                               const FrontEnd& front_end);

  Session(Options options, Screen screen, Tools tools, std::unique_ptr<Repository> repository);

  // Call it before any tool.
  void attach(std::unique_ptr<Component> component) { components_.push_back(std::move(component)); }

  // Each fails with kInvalid if none is attached.
  Result<Evidence*> evidence() const;
  Result<Recall*> recall() const;

  // Destroys the components now, which writes the record's last line. No call may follow.
  void close() { components_.clear(); }

  const Options& options() const { return options_; }
  const Screen& screen() const { return screen_; }
  const Repository& repository() const { return *repository_; }
  // Null while the session waits for the first commit.
  std::shared_ptr<const Scope> scope() const;

  // A reader for the host's own questions, with the deadline of one call.
  ObjectReader reader(const std::atomic<bool>* cancelled = nullptr);

  // A Call for the host's own questions. Its pages have no size bound.
  Call host_call(ObjectReader& reader) {
    const std::shared_ptr<const Scope> current = scope();
    return make_call(reader, current ? current : Scope::unborn(*repository_, screen_.grants()),
                     SIZE_MAX);
  }

  // Appends an event of the host's to the record, if there is one.
  Status record(std::string json) { return record_ ? record_->append(std::move(json)) : Status(); }

  // Fixes the tags and branches as they are now. Otherwise the first call that needs them reads
  // them.
  void pin_tags() const {
    if (const auto current = scope()) current->read_refs();
  }

  // For a caller that reads no citation: leaves `sha256` empty, unless the record needs it.
  void skip_digests() { digests_pages_ = false; }

  // For a caller that will follow every cursor, and does not mind waiting longer for the first
  // page.
  void expect_every_page() { reads_every_page_ = true; }

  // For a session that waits for the first commit, so that other branches can be read meanwhile.
  Status pin_if_unborn(const ObjectId& commit);

  // Where a live reader notes the files that it has hashed, or "".
  std::string verified_files() const;
  IndexFolder index_folder() const { return {options_.index_dir, repository_->layout()}; }
  // Uses the history index as it is now, unless the host has turned that off.
  void reopen_index();
  std::shared_ptr<const HistoryIndex> index() const { return queries_.index(); }

  // Runs `action` again, without the damaged part, as long as it meets damage in the index.
  auto around_damage(const auto& action) {
    while (true) {
      try {
        return action();
      } catch (const IndexDamaged&) {
        queries_.use_index(index()->without_damage());
      }
    }
  }

  const Tools& tools() const { return tools_; }
  std::string name_of(const Tool& tool) const { return concat(options_.tool_prefix, tool.name); }

  // Each granted tool's name, description and schema, in the form of MCP.
  Json tool_definitions() const;

  // Finds a granted tool by its name with the prefix. The error lists the names.
  Result<const Tool*> find_tool(std::string_view name) const;

  // `arguments` may be the error of a text that did not parse. `cancelled` may be null.
  Reply call(const Tool& tool, const Result<Json>& arguments,
             const std::atomic<bool>* cancelled = nullptr, Caller caller = Caller::kModel);

  // Puts a failure into words that may be served.
  Reply refuse(Failure failure, const Cursor& cursor = {});

 private:
  Reply answer(const Tool& tool, const Result<Json>& json, const std::atomic<bool>* cancelled,
               Caller caller, uint64_t call_number, size_t& filler);
  Answer<std::shared_ptr<const Scope>> scope_for(const Arguments& arguments, ObjectReader& reader);
  Call make_call(ObjectReader& reader, const std::shared_ptr<const Scope>& scope,
                 size_t page_bytes);
  Answer<Reply> serve(Call& call, const Cursor& cursor, const std::string& sent_cursor);
  Answer<Reply> serve_text(Call& call, const Cursor& cursor, const std::string& sent_cursor);
  Answer<std::shared_ptr<const Scope>> refresh_scope(ObjectReader& reader);

  const Options options_;
  const Screen screen_;
  Tools tools_;
  Tools lacking_tools_;  // They need an option that is off.
  const std::unique_ptr<Repository> repository_;
  WorkerPool pool_;
  Cursors cursors_;
  QueryCache queries_;
  std::unique_ptr<RecordWriter> record_;
  bool digests_pages_ = true;
  bool reads_every_page_ = false;
  std::atomic<uint64_t> calls_ = 0;
  mutable Mutex mutex_;
  std::shared_ptr<const Scope> scope_ GUARDED_BY(mutex_);
  Components components_;
};

}  // namespace fossick
