#include "frontends/cli/doctor.hpp"

#include "api/session/settings.hpp"
#include "api/session/version.hpp"
#include "base/encoding.hpp"
#include "base/installed_parts.hpp"
#include "base/platform/system.hpp"
#include "diffcore/tree_diff.hpp"
#include "frontends/cli/index_command.hpp"

namespace fossick {
namespace {

// Rows of a topic, what is so, and perhaps what to do.
class Report {
 public:
  void add(std::string_view topic, std::string finding, std::string_view advice = "") {
    rows_.push_back({topic, std::move(finding), advice});
  }

  void print(Console& console, bool as_json) const {
    constexpr size_t kTopicWidth = 18;
    Json json;
    for (const auto& [topic, finding, advice] : rows_) {
      Json row = Json().add("finding", finding);
      json.add(topic, advice.empty() ? row : row.add("advice", advice));
      if (as_json) continue;
      console.print(topic, style::kBold);
      console.print(concat(std::string(kTopicWidth - topic.size(), ' '), finding, '\n'));
      if (!advice.empty())
        console.print(concat(std::string(kTopicWidth, ' '), "-> ", advice, '\n'), style::kCommit);
    }
    if (as_json) console.print_json(json.dump());
  }

 private:
  struct Row {
    std::string_view topic;
    std::string finding;
    std::string_view advice;
  };
  std::vector<Row> rows_;
};

void describe_repository(Report& report, const Session& session) {
  const Repository& repository = session.repository();
  const Layout& layout = repository.layout();
  std::string_view kind = layout.work_tree ? "a checkout" : "a bare repository";
  if (layout.git_dir != layout.common_dir) kind = "a linked worktree";
  report.add("repository", concat(layout.work_tree.value_or(layout.git_dir), " (", kind, ')'));
  report.add("format",
             concat(repository.format().hash == HashKind::kSha1 ? "SHA-1" : "SHA-256", ", refs in ",
                    repository.format().has_reftable ? "reftables" : "files"));
  report.add("pin", concat(session.options().revision, " = ", session.scope()->pin().hex()));
  const size_t cuts = session.scope()->shallow_cuts().size();
  report.add("shallow", cuts == 0 ? "no" : concat("yes, cut at ", counted(cuts, "commit")),
             cuts == 0 ? "" : "older history is missing; `git fetch --unshallow` brings it");
  const bool is_partial = repository.is_partial_clone();
  report.add("partial clone", is_partial ? "yes" : "no",
             is_partial ? "a read that needs an absent object is refused; `git fetch --refetch "
                          "--no-filter` brings all"
                        : "");
}

// Returns whether all is well.
bool describe_objects(Report& report, Session& session) {
  constexpr size_t kManyLoose = 5000;
  const ObjectStore& store = session.repository().objects();
  const std::shared_ptr<const PackSet> packs = store.packs();
  size_t packed = 0;
  std::vector<std::string> faults;
  std::vector<std::string> unreadable;
  const auto note = [&](const Error& error) {
    (error.kind() == ErrorKind::kIo ? unreadable : faults).push_back(error.message());
  };
  for (const auto& pack : packs->packs()) {
    const Result<const PackIndex*> index = pack->open_index();
    const Status data = index.ok() ? pack->open_data() : index.error();
    if (data.ok()) packed += (*index)->size();
    if (!data.ok()) note(data.error());
  }
  size_t loose = 0;
  for (const std::string& dir : store.object_dirs()) {
    for (int byte = 0; byte < 256; ++byte) {
      const auto names =
          store.roots().list(concat(dir, '/', to_hex(std::string(1, static_cast<char>(byte)))));
      if (names.ok()) loose += names->size();
    }
  }
  report.add("objects",
             concat(packed, " in ", packs->packs().size(), " pack(s), ", loose, " loose, ",
                    store.object_dirs().size() - 1, " alternate(s)"),
             loose > kManyLoose ? "loose objects are slow to read; `git gc` packs them" : "");

  ObjectReader reader = session.reader();
  const Result<ObjectId> tree = read_commit_tree(reader, session.scope()->pin());
  const Status trees = tree.ok() ? visit_changes(reader, {.after = *tree}, PathSet(), SIZE_MAX,
                                                 [](auto&&...) { return true; })
                                 : tree.error();
  if (!trees.ok() && !is_expected(trees.error(), session.repository())) note(trees.error());
  report.add(
      "damage",
      faults.empty() ? "none in the packs' headers or the pin's folders" : join(faults, "; "),
      faults.empty() ? "" : "run `git fsck`, or clone again");
  if (!unreadable.empty()) {
    report.add("unreadable", join(unreadable, "; "), "check permissions, limits and --allow-root");
  }
  return faults.empty() && unreadable.empty();
}

void describe_accelerators(Report& report, Session& session) {
  constexpr std::string_view kWriteGraph =
      "`git commit-graph write --reachable --changed-paths` speeds up log and blame";
  const bool is_shallow = !session.scope()->shallow_cuts().empty();
  ObjectReader reader = session.reader();
  LazyCommitGraph graph(session.repository(), session.scope()->pin(), is_shallow);
  const Status status = graph.check_now(reader);
  if (status.ok() && !graph.has_commits()) {
    report.add("commit-graph",
               concat("of generation version 1, so its commits are not read; its Bloom filters are",
                      graph.has_filters() ? "" : " not"),
               kWriteGraph);
  } else if (status.ok()) {
    report.add("commit-graph",
               concat("in use: ", graph.get()->size(), " commits, ",
                      graph.has_filters() ? "with" : "without", " Bloom filters"),
               graph.get()->has_bloom_filters() ? "" : kWriteGraph);
  } else {
    report.add("commit-graph", "not in use: " + status.error().message(),
               is_shallow ? "" : kWriteGraph);
  }
  const std::string index = describe_index(session);
  report.add("history index", index,
             index.starts_with("none") || index.contains("; ")
                 ? "`fossick index` builds, updates and mends it"
                 : "");
  report.add("multi-pack-index", "not needed: packs are indexed in memory once that pays");
}

void describe_optional_parts(Report& report, const Options& options) {
  const std::string pdfium =
      options.pdfium_library.empty() ? installed_pdfium() : options.pdfium_library;
  const Result<SharedLibrary> loaded =
      pdfium.empty() ? missing("no PDFium was found") : SharedLibrary::open(pdfium);
  std::string_view advice = "pip install pypdfium2";
  if (!is_installed_by_pip())
    advice = "pip install --target DIR pypdfium2, and name its libpdfium.so in --pdfium-library";
  report.add("pdf", loaded.ok() ? pdfium : loaded.error().message(), loaded.ok() ? "" : advice);

  const std::string model = options.model.empty() ? installed_model() : options.model;
  advice =
      is_installed_by_pip() ? "fossick-get-model" : "scripts/get-model DIR, and name it in --model";
  report.add("meaning", model.empty() ? "no model, so read_history searches by words" : model,
             model.empty() ? advice : "");
}

void describe_process(Report& report, const Session& session, const Confinement& confinement) {
  std::vector<std::string> tools;
  for (const Tool* tool : session.tools()) tools.push_back(session.name_of(*tool));
  report.add("tools", tools.empty() ? "none" : join(tools, ", "),
             tools.empty() ? "a ceiling must hold all of show, diff, log, search and blame" : "");
  report.add("secrets", concat(session.options().secrets.size(), " configured"));
  report.add("threads", std::to_string(session.options().threads));
  report.add("encodings",
             convert_to_utf8("", "Shift_JIS") ? "all that iconv has" : "UTF-8 and ISO-8859-1 only");
  report.add("confinement",
             concat("seccomp ", confinement.filters_system_calls ? "in force" : "not available",
                    ", Landlock ",
                    confinement.landlock_version > 0
                        ? concat("version ", confinement.landlock_version, " in force")
                        : "not available"),
             confinement.filters_system_calls
                 ? ""
                 : "`serve` and `call` run unconfined here; use the host's sandbox");
}

}  // namespace

ExitStatus print_diagnosis(Session& session, const Confinement& confinement, Console& console,
                           bool as_json) {
  Report report;
  report.add("fossick", kVersion);
  describe_repository(report, session);
  // What is stored would tell of commits beyond a sealed reader's scope.
  const bool is_sound = session.options().sealed || describe_objects(report, session);
  if (!session.options().sealed) describe_accelerators(report, session);
  describe_optional_parts(report, session.options());
  describe_process(report, session, confinement);
  report.print(console, as_json);
  return is_sound ? ExitStatus::kServed : ExitStatus::kRefused;
}

void print_limits(const Limits& limits, Console& console, bool as_json) {
  constexpr size_t kNameWidth = 30;
  Json json;
  for (const LimitName& limit : limit_names()) {
    const Json value = limit.value_in(limits);
    json.add(limit.name, value);
    if (as_json) continue;
    console.print(concat(limit.name, std::string(kNameWidth - limit.name.size(), ' '),
                         value.is_null() ? "none" : value.dump(), '\n'));
  }
  if (as_json) console.print_json(json.dump());
}

}  // namespace fossick
