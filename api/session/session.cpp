#include "api/session/session.hpp"

#include "api/call/admission.hpp"
#include "api/call/schema.hpp"
#include "api/call/uncommitted.hpp"
#include "api/session/settings.hpp"
#include "api/text/text_page.hpp"
#include "base/digest.hpp"
#include "base/platform/threads.hpp"

namespace fossick {
namespace {

constexpr size_t kDefaultMaxThreads = 8;
constexpr size_t kMaxThreads = 256;

// The rest of cacheMaxBytes is for commits and queries.
size_t object_cache_bytes(const Limits& limits) { return limits.cache_max_bytes / 3; }

Status check_options(const Options& options) {
  const auto is_name_byte = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
  };
  if (!std::ranges::all_of(options.tool_prefix, is_name_byte)) {
    return invalid("the tool prefix may hold only letters, digits, _, - and .");
  }
  if (options.threads > kMaxThreads) return invalid("threads must be at most ", kMaxThreads);
  if (options.sealed && (options.live || options.work_tree.value_or(false)))
    return invalid("a sealed reader can be neither live nor read the work tree");
  if (!options.page_format.empty() && options.page_format != "json" &&
      options.page_format != "text")
    return invalid("pageFormat must be json or text");
  return check_limits(options.limits);
}

// True if `revision` is HEAD or its branch, and that has no commits yet.
bool is_unborn(const Refs& refs, std::string_view revision) {
  const Result<RefValue> head = refs.read("HEAD");
  const Result<ObjectId> tip = refs.resolve("HEAD");
  return head.ok() && tip.ok() && tip->empty() && !head->target.empty() &&
         (revision == "HEAD" || head->target == concat("refs/heads/", revision));
}

std::string as_sentence(std::string clause) {
  if (!clause.empty() && is_letter(clause.front())) {
    clause.front() = static_cast<char>(clause.front() & ~0x20);
  }
  return clause + '.';
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(Options options, Tools granted,
                                               const FrontEnd& front_end) {
  TRY(check_options(options));
  if (options.threads == 0)
    options.threads = static_cast<unsigned>(std::min(usable_cores(), kDefaultMaxThreads));
  Screen screen = TRY(Screen::create(options, front_end.only_prints && options.record.empty()));
  auto record = options.record.empty() ? nullptr : TRY(RecordWriter::open(options.record));
  front_end.before_reading();
  auto repository = Repository::open(
      options.repository, TRY(AllowedRoots::of(options.allowed_roots)), front_end.environment,
      {options.limits.object_max_bytes, object_cache_bytes(options.limits), options.threads});
  if (!repository.ok()) return repository.error().at("cannot open '", options.repository, "'");

  auto session = std::make_unique<Session>(std::move(options), std::move(screen),
                                           std::move(granted), repository.take());
  ObjectReader reader = session->reader();
  if (auto scope = Scope::read(*session->repository_, reader, session->options_, 0); scope.ok()) {
    const Lock lock(session->mutex_);
    session->scope_ = scope.take();
  } else if (!front_end.waits_for_first_commit ||
             !is_unborn(session->repository_->refs(), session->options_.revision)) {
    return scope.error();
  }
  session->record_ = std::move(record);
  session->reopen_index();
  return session;
}

Session::Session(Options options, Screen screen, Tools tools,
                 std::unique_ptr<Repository> repository)
    : options_(std::move(options)),
      screen_(std::move(screen)),
      tools_(std::move(tools)),
      repository_(std::move(repository)),
      pool_(options_.threads),
      cursors_(options_.cursor_key, options_.limits.cursors_max_per_tool_set),
      queries_(*repository_,
               options_.limits.cache_max_bytes - object_cache_bytes(options_.limits)) {
  const auto is_lacking = [this](const Tool* tool) {
    return !tool->need.is_met_by(screen_.grants());
  };
  std::ranges::copy_if(tools_, std::back_inserter(lacking_tools_), is_lacking);
  std::erase_if(tools_, is_lacking);
}

void Session::reopen_index() {
  const IndexFolder folder = index_folder();
  if (!options_.index || folder.path().empty()) return;
  queries_.use_index(HistoryIndex::open(
      folder.path(), *repository_,
      std::min(options_.limits.output_max_bytes, options_.limits.object_max_bytes)));
}

std::string Session::verified_files() const {
  const Layout& layout = repository_->layout();
  const std::string folder = options_.live && options_.index ? index_folder().path() : "";
  if (folder.empty() || (!options_.index_dir.empty() && !layout.check_outside(folder).ok()) ||
      is_within(folder, layout.work_tree.value_or(layout.git_dir)))
    return "";
  return concat(folder, '/', index_folder().key(), '-', quick_hash(layout.git_dir), ".files");
}

Result<Evidence*> Session::evidence() const {
  if (auto* evidence = find_component<Evidence>(components_)) return evidence;
  return invalid("no source is bound; name one in the option sources or changes");
}

Result<Recall*> Session::recall() const {
  if (auto* recall = find_component<Recall>(components_)) return recall;
  return invalid("the tool read_history is not granted, or not part of this build");
}

Call Session::make_call(ObjectReader& reader, const std::shared_ptr<const Scope>& scope,
                        size_t page_bytes) {
  return {options_.limits,
          screen_,
          *repository_,
          queries_.commits_of(scope),
          reader,
          PageBudget(page_bytes, label_if(repository_->is_partial_clone(), kPartialClone)),
          tools_,
          components_,
          reads_every_page_,
          screen_.grants().attributes
              ? std::make_shared<Attributes>(*repository_, scope->pin(), screen_.grants().work_tree)
              : nullptr};
}

std::shared_ptr<const Scope> Session::scope() const {
  const Lock lock(mutex_);
  return scope_;
}

Answer<std::shared_ptr<const Scope>> Session::refresh_scope(ObjectReader& reader) {
  const Lock lock(mutex_);
  if (scope_ && !screen_.grants().follow) return scope_;
  auto current = Scope::read(*repository_, reader, options_, scope_ ? scope_->generation() + 1 : 0);
  if (!current.ok()) {
    const ErrorKind kind = current.error().kind();
    if (kind != ErrorKind::kInvalid && kind != ErrorKind::kAmbiguous) return current.error();
    return Failure(codes::kPinUnresolved, current.error().message());
  }
  (*current)->read_refs();
  if (!scope_ || !(*current)->is_same_as(*scope_)) scope_ = current.take();
  return scope_;
}

Answer<std::shared_ptr<const Scope>> Session::scope_for(const Arguments& arguments,
                                                        ObjectReader& reader) {
  if (auto current = scope(); current && !arguments.sent_cursor().empty()) return current;
  auto current = refresh_scope(reader);
  if (!current.ok() && screen_.grants().work_tree && may_read_uncommitted(arguments) &&
      is_unborn(repository_->refs(), options_.revision))
    return Scope::unborn(*repository_, screen_.grants());
  return current;
}

Status Session::pin_if_unborn(const ObjectId& commit) {
  const Lock lock(mutex_);
  if (scope_ || options_.sealed) return {};
  Options options = options_;
  options.revision = commit.hex();
  ObjectReader objects = reader();
  scope_ = TRY(Scope::read(*repository_, objects, options, 0));
  return {};
}

Json Session::tool_definitions() const {
  Json::Array definitions;
  for (const Tool* tool : tools_) {
    definitions.push_back(
        Json()
            .add("name", name_of(*tool))
            .add("description", tool->description)
            .add("inputSchema", input_schema(*tool, screen_.grants()))
            .add("annotations", Json().add("readOnlyHint", true).add("openWorldHint", false)));
    if (tool->wraps_result) definitions.back().add("outputSchema", wrapped_result_schema());
  }
  return definitions;
}

ObjectReader Session::reader(const std::atomic<bool>* cancelled) {
  const std::chrono::milliseconds timeout(options_.limits.timeout_ms);
  return {repository_->objects(), pool_, Deadline(timeout, cancelled)};
}

Result<const Tool*> Session::find_tool(std::string_view name) const {
  std::vector<std::string> names;
  for (const Tool* tool : tools_) {
    if (names.emplace_back(name_of(*tool)) == name) return tool;
  }
  for (const Tool* tool : lacking_tools_) {
    if (name_of(*tool) == name)
      return invalid("the tool ", name, " needs the host's option ", tool->need.option);
  }
  return invalid("unknown tool ", screen_.quote(name), "; ",
                 names.empty() ? "none is granted" : "the tools are " + join(names, ", "));
}

Reply Session::call(const Tool& tool, const Result<Json>& arguments,
                    const std::atomic<bool>* cancelled, Caller caller) {
  size_t filler = 0;
  Reply reply;
  try {
    const uint64_t number = ++calls_;
    reply = around_damage(
        [&] { return answer(tool, arguments, cancelled, caller, number, filler = 0); });
  } catch (const std::bad_alloc&) {
    reply = refuse(Failure(codes::kHostFailed, "the host ran out of memory"));
  }
  // The record must cite every served page, so a page that cannot be recorded is withheld.
  const Status recorded = record_ ? record_->append(name_of(tool), reply, filler) : Status();
  return recorded.ok() ? std::move(reply)
                       : refuse(Failure(codes::kHostFailed, recorded.error().message()));
}

Reply Session::answer(const Tool& tool, const Result<Json>& json,
                      const std::atomic<bool>* cancelled, Caller caller, uint64_t call_number,
                      size_t& filler) {
  ObjectReader objects = reader(cancelled);
  Cursor cursor;
  Answer<Reply> reply = [&]() -> Answer<Reply> {
    if (!json.ok())
      return Failure(codes::kArgumentsInvalid,
                     "the arguments cannot be read: ", json.error().message());
    std::unique_ptr<Arguments> arguments = tool.arguments({});
    TRY(read_arguments(*arguments, *json, screen_, caller, filler));
    const std::string sent_cursor(arguments->sent_cursor());
    Call call =
        make_call(objects, TRY(scope_for(*arguments, objects)), options_.limits.response_max_bytes);
    call.is_for_host = caller == Caller::kHost;
    cursor = TRY(admit_call(call, tool, std::move(arguments), call_number, cursors_,
                            [this] { return verified_files(); }));
    TRY(objects.deadline().check());
    const bool wants_text = screen_.grants().text_pages &&
                            (*json)[kFormatArgument].text() != "json" &&
                            tool.group <= ToolGroup::kHistory;
    Reply served =
        TRY(wants_text ? serve_text(call, cursor, sent_cursor) : serve(call, cursor, sent_cursor));
    if (digests_pages_ || record_)
      served.citation.sha256 = digest(HashKind::kSha256, {served.text}).hex();
    return served;
  }();
  return reply.ok() ? reply.take() : refuse(reply.error(), cursor);
}

Answer<Reply> Session::serve(Call& call, const Cursor& cursor, const std::string& sent_cursor) {
  Reply reply;
  const std::optional<PackedPosition> next = TRY(queries_.fill(call, cursor, reply));
  if (!call.budget.add(0, {.is_last = !next})) return call.budget.overflow("this answer", 0);

  const Tool& tool = cursor.resolved->tool;
  Citation& citation = reply.citation;
  citation.tool = name_of(tool);
  citation.labels = label_names(call.budget.labels());
  if (!sent_cursor.empty()) citation.cursor = sent_cursor;
  if (next) citation.next_cursor = cursors_.issue({cursor.resolved, *next});
  tool.finish_page(reply);
  if (!screen_.passes_any_bytes())
    reply.text = tool.page_json(reply, call.budget.used() + 4 * kKiB);
  return reply;
}

// Tools count the bytes of JSON. So this looks for a bound on those under which the text fits.
Answer<Reply> Session::serve_text(Call& call, const Cursor& cursor,
                                  const std::string& sent_cursor) {
  const size_t max_bytes = options_.limits.response_max_bytes;
  const Labels labels = call.budget.labels();
  for (size_t json_bytes = 4 * max_bytes;;) {
    call.budget = PageBudget(json_bytes, labels);
    Reply reply = TRY(serve(call, cursor, sent_cursor));
    json_bytes = std::min(json_bytes, reply.text.size());
    reply.text = text_page(reply, call);
    if (reply.text.size() <= max_bytes) return reply;
    json_bytes = json_bytes * max_bytes / reply.text.size() * 31 / 32;
  }
}

Reply Session::refuse(Failure failure, const Cursor& cursor) {
  if (failure.code == &codes::kObjectMissing && repository_->is_partial_clone()) {
    failure.code = &codes::kObjectUnavailable;
    failure.remediation = failure.code->remediation;
  }
  if (failure.code == &codes::kObjectMissing && scope() && !scope()->shallow_cuts().empty()) {
    failure.message +=
        "; this clone is shallow, so deepen the operator's checkout to read older history";
  }
  if (failure.code == &codes::kTimeout) {
    failure.message = concat("the call did not finish within ", options_.limits.timeout_ms, " ms");
  }
  Refusal refusal{std::string(failure.code->name), std::string(failure.code->category),
                  as_sentence(*screen_.text(failure.message).value_or("the cause is withheld")),
                  std::move(failure.remediation)};
  if (failure.skip) {
    refusal.skip_cursor = cursors_.issue({cursor.resolved, *failure.skip});
    append(refusal.remediation, " To pass over it, call again with the cursor \"",
           *refusal.skip_cursor, "\".");
  }
  return {.text = refusal.sentence(), .refusal = std::move(refusal)};
}

}  // namespace fossick
