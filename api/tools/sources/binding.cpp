#include "api/tools/sources/binding.hpp"

#include <ranges>

#include "api/session/evidence_json.hpp"
#include "api/tools/history/change_list.hpp"
#include "base/digest.hpp"
#include "odb/revision.hpp"

namespace fossick {
namespace {

constexpr std::string_view kPathsExcludedFromChange = "paths-excluded";
constexpr std::string_view kFilesWithheldFromChange = "files-withheld";

std::string_view without_dot_folder(std::string_view path) {
  while (skip_prefix(path, "./")) {
  }
  return path == "." ? "" : path;
}

// Binds one source.
class Binder {
 public:
  Binder(Session& session, const Binding& binding)
      : options_(session.options()),
        binding_(binding),
        reader_(session.reader()),
        call_(session.host_call(reader_)) {}

  Answer<Source> bind_file(const std::string& path, bool is_plain_text) {
    name_ = "the source " + call_.screen.quote(path);
    const Entry entry = TRY(find_tracked(path));
    const auto holds_it = [&path](const std::string& folder) { return is_within(path, folder); };
    if (!binding_.read_scope.empty() && std::ranges::none_of(binding_.read_scope, holds_it)) {
      return Failure(codes::kPathOutOfScope, name_, " lies outside the read scope");
    }
    const SourceFormat* format = is_plain_text ? &plain_text_format() : format_of(path);
    if (format == nullptr) {
      return Failure(codes::kMediaTypeUnsupported, name_, " has none of the extensions ",
                     join(source_formats() | std::views::transform(&SourceFormat::extension), " "))
          .advise(
              "If it is text, bind it by its lines with textSources (--text-source). Otherwise "
              "commit it in one of those formats.");
    }
    const auto blob = reader_.read_hashed_blob(entry.id, max_original_bytes());
    if (!blob.ok()) return explain(blob.error());
    return make_source(path, *format, blob->view(), {});
  }

  // The diff is that of history_diff with renames, within the read scope.
  Answer<Source> bind_change(std::string_view range) {
    name_ = "the change " + call_.screen.quote(range);
    const size_t dots = range.find("..");
    if (dots == kNotFound || dots == 0 || range.substr(dots).starts_with("...")) {
      return Failure(codes::kArgumentsInvalid, name_, " is not of the form FROM..TO")
          .advise("Name two revisions, such as v1.0..HEAD.");
    }
    const ObjectId from = TRY(resolve(range.substr(0, dots)));
    const ObjectId to = TRY(resolve(range.substr(dots + 2)));
    const TreePair trees{TRY(read_commit_tree(reader_, from)), TRY(read_commit_tree(reader_, to))};
    ChangeList changes(call_.screen, call_.limits, trees,
                       {.paths = binding_.read_scope, .renames = true});
    if (const Status listed = changes.prepare(reader_); !listed.ok())
      return explain(listed.error());

    std::set<std::string_view> limitations;
    if (changes.excluded_count() > 0) limitations.insert(kPathsExcludedFromChange);
    std::string diff;
    for (std::optional place = ChangeList::Place(); place;) {
      Served<std::vector<DiffFile>> files;
      const auto next = changes.fill(call_, files.edit(), *place);
      if (!next.ok()) return next.error().is_interruption() ? out_of_time() : next.error();
      place = *next;
      for (const DiffFile& file : *files) {
        diff += file.patch.value_or("");
        if (file.withheld) limitations.insert(kFilesWithheldFromChange);
        if (file.lossy) limitations.insert(limitation::kNonText);
      }
      if (diff.size() > max_original_bytes()) return too_large_to_bind();
    }
    return make_source(concat(from.hex(), "..", to.hex()), *format_of(".diff"), diff, limitations);
  }

 private:
  size_t max_original_bytes() const { return call_.limits.extraction_max_original_bytes; }

  Answer<Entry> find_tracked(const std::string& path) {
    if (const Answer<> admitted = call_.screen.admit(path, false); !admitted.ok()) {
      return Failure(codes::kPathNotTracked, admitted.error().message,
                     call_.screen.excludes(path) ? ", and such paths are excluded" : "");
    }
    const Entry entry =
        TRY(read_path(reader_, TRY(read_commit_tree(reader_, binding_.revision)), path));
    if (entry.is_regular()) return entry;
    return Failure(codes::kPathNotTracked, name_,
                   entry.exists() ? " is not a regular file" : " is not tracked", " at commit ",
                   binding_.revision.hex());
  }

  Answer<ObjectId> resolve(std::string_view revision) {
    if (revision.empty()) return binding_.revision;
    const auto id =
        RevisionParser(reader_, call_.repository, call_.commits->scope()->shallow_cuts())
            .find_commit(revision);
    if (id.ok()) return *id;
    return Failure(codes::kRevisionInvalid, name_, ": ", id.error().message())
        .advise("Name a branch, a tag or a commit id.");
  }

  Answer<Source> make_source(std::string_view path, const SourceFormat& format,
                             std::string_view original,
                             const std::set<std::string_view>& limitations) const {
    Result<ExtractedText> extracted =
        extract(format, original,
                {.max_unpacked_bytes = 4 * max_original_bytes(),
                 .max_derivative_bytes = call_.limits.extraction_max_derivative_bytes,
                 .max_spans = call_.limits.extraction_max_spans,
                 .max_span_bytes = call_.limits.extraction_max_span_bytes,
                 .unbreakable = call_.screen.masked_roots(),
                 .pdfium_library = options_.pdfium_library,
                 .deadline = reader_.deadline()});
    if (!extracted.ok()) return explain(extracted.error());
    extracted->limitations.insert(limitations.begin(), limitations.end());
    return Source(path, format, original, extracted.take(), call_.screen);
  }

  Failure explain(const Error& error) const {
    switch (error.kind()) {
      case ErrorKind::kInvalid:
        return Failure(codes::kExtractorLimitation, name_, ": ", error.message());
      case ErrorKind::kOutputTooLarge:
        return Failure(codes::kInputOverLimit, name_, ": ", error.message());
      case ErrorKind::kObjectTooLarge:
        return too_large_to_bind();
      case ErrorKind::kTimeout:
        return out_of_time();
      default:
        return error.at(name_);
    }
  }

  Failure too_large_to_bind() const {
    return Failure(codes::kInputOverLimit, name_, " passes extractionMaxOriginalBytes, which is ",
                   max_original_bytes());
  }

  Failure out_of_time() const {
    return Failure(codes::kExtractionTimeout, name_, " was not extracted within the budget of ",
                   call_.limits.timeout_ms, " ms");
  }

  const Options& options_;
  const Binding& binding_;
  ObjectReader reader_;
  Call call_;
  std::string name_;
};

struct SealedSpan {
  SpanEntry entry;
};

void describe(auto& json, const SealedSpan& span) {
  json.field("spanId", span.entry.span_id);
  json.field("startByte", span.entry.start_byte);
  json.field("endByte", span.entry.end_byte);
  json.field("locator", span.entry.locator);
}

}  // namespace

void describe(auto& json, const Source& source) {
  json.field("path", source.entry().path);
  json.field("mediaType", source.entry().media_type);
  json.field("observationId", source.entry().observation_id);
  json.field("representationId", source.entry().representation_id);
  json.field("originalSha256", source.original_sha256());
  json.field("derivativeSha256", source.derivative_sha256());
  json.field("extractor", source.format().extractor.name);
  json.field("extractorVersion", source.format().extractor.version);
  json.field("spans", std::views::iota(size_t{0}, source.spans().size()) |
                          std::views::transform([&source](size_t span) {
                            return SealedSpan{*source.entry_of(span)};
                          }));
  json.field("limitations", source.entry().limitations);
}

void describe(auto& json, const Binding& binding) {
  json.field("revision", binding.revision.hex());
  json.field("readScope", binding.read_scope);
  json.field("request", binding.request);
  json.field("sources", binding.sources);
}

Answer<Binding> Binding::of(Session& session) {
  const Options& options = session.options();
  Binding binding{.revision = session.scope()->pin(),
                  .request = Json()
                                 .add("sources", Json::array_of(options.sources))
                                 .add("changes", Json::array_of(options.changes))};
  if (!options.text_sources.empty())
    binding.request.add("textSources", Json::array_of(options.text_sources));
  for (const std::string& folder : options.read_scope) {
    const std::string& inner =
        binding.read_scope.emplace_back(trim_end(without_dot_folder(folder), "/"));
    if (!inner.empty() || folder.starts_with('/'))
      TRY(session.screen().admit(without_dot_folder(folder), true));
  }
  if (std::ranges::contains(binding.read_scope, "")) binding.read_scope.clear();

  std::set<std::string> bound;
  const auto keep = [&](Source source) {
    if (bound.insert(source.entry().representation_id).second) {
      binding.sources.push_back(std::move(source));
    }
  };
  for (const std::string& path : options.sources) {
    keep(TRY(Binder(session, binding).bind_file(std::string(without_dot_folder(path)), false)));
  }
  for (const std::string& path : options.text_sources) {
    keep(TRY(Binder(session, binding).bind_file(std::string(without_dot_folder(path)), true)));
  }
  for (const std::string& range : options.changes) {
    keep(TRY(Binder(session, binding).bind_change(range)));
  }
  return binding;
}

std::string Binding::json() const {
  constexpr size_t kUsualSpanBytes = 128;
  size_t size = 4 * kKiB;
  for (const Source& source : sources) {
    size += kUsualSpanBytes * source.spans().size() + source.extracted().names.size();
  }
  std::string text = to_json(*this, size);
  const std::string seal = digest(HashKind::kSha256, {text}).hex();
  text.pop_back();
  append(text, R"(,"sha256":")", seal, "\"}");
  return text;
}

}  // namespace fossick
