#include "frontends/library/request_json.hpp"

namespace fossick {
namespace {

// Collects the members that are set. One left at its default is not sent, so that it neither counts
// as filler nor contradicts a cursor.
class Arguments {
 public:
  Arguments& add(std::string_view name, const std::string& text) {
    return text.empty() ? *this : put(name, text);
  }
  Arguments& add(std::string_view name, bool flag) { return flag ? put(name, true) : *this; }
  Arguments& add(std::string_view name, std::optional<int64_t> number) {
    return number ? put(name, *number) : *this;
  }
  Arguments& add(std::string_view name, const std::vector<std::string>& texts) {
    return texts.empty() ? *this : put(name, Json::array_of(texts));
  }
  Arguments& add(std::string_view name, const CommitRange& range) {
    Json ends = Arguments().add("from", range.from).add("to", range.to).json_;
    return ends.is_null() ? *this : put(name, std::move(ends));
  }

  Json take() { return std::move(json_); }
  Json with_cursor(const std::string& cursor) { return add("cursor", cursor).take(); }

 private:
  Arguments& put(std::string_view name, Json value) {
    json_.add(name, std::move(value));
    return *this;
  }

  Json json_;
};

}  // namespace

Json arguments_of(const ShowRequest& request) {
  return Arguments()
      .add("path", request.path)
      .add("revision", request.revision)
      .add("startLine", request.start_line)
      .add("endLine", request.end_line)
      .add("lossy", request.lossy)
      .with_cursor(request.cursor);
}

Json arguments_of(const DiffRequest& request) {
  return Arguments()
      .add("base", request.base)
      .add("head", request.head)
      .add("paths", request.paths)
      .add("summary", request.summary)
      .add("status", request.status)
      .add("renames", request.renames)
      .add("ignoreWhitespace", request.ignore_whitespace)
      .with_cursor(request.cursor);
}

Json arguments_of(const LogRequest& request) {
  return Arguments()
      .add("path", request.path)
      .add("range", request.range)
      .add("follow", request.follow)
      .add("limit", request.limit)
      .add("since", request.since)
      .add("until", request.until)
      .add("message", request.message)
      .add("firstParent", request.first_parent)
      .with_cursor(request.cursor);
}

Json arguments_of(const SearchRequest& request) {
  return Arguments()
      .add("needle", request.needle)
      .add("range", request.range)
      .add("paths", request.paths)
      .add("untilMatch", request.until_match)
      .add("mode", request.mode)
      .add("counts", request.counts)
      .add("firstParent", request.first_parent)
      .with_cursor(request.cursor);
}

Json arguments_of(const BlameRequest& request) {
  return Arguments()
      .add("path", request.path)
      .add("revision", request.revision)
      .add("startLine", request.start_line)
      .add("endLine", request.end_line)
      .add("grouped", request.grouped)
      .add("ignoreWhitespace", request.ignore_whitespace)
      .add("lossy", request.lossy)
      .with_cursor(request.cursor);
}

Json arguments_of(const CommitRequest& request) {
  return Arguments().add("revision", request.revision).with_cursor(request.cursor);
}

Json arguments_of(const TagsRequest& request) {
  return Arguments()
      .add("prefix", request.prefix)
      .add("limit", request.limit)
      .with_cursor(request.cursor);
}

Json arguments_of(const FilesRequest& request) {
  return Arguments()
      .add("path", request.path)
      .add("revision", request.revision)
      .add("recursive", request.recursive)
      .with_cursor(request.cursor);
}

Json arguments_of(const GrepRequest& request) {
  return Arguments()
      .add("needle", request.needle)
      .add("revision", request.revision)
      .add("paths", request.paths)
      .add("ignoreCase", request.ignore_case)
      .add("context", request.context)
      .with_cursor(request.cursor);
}

Json arguments_of(const ListSourcesRequest& request) {
  return Arguments().with_cursor(request.cursor);
}

Json arguments_of(const ReadSourceRequest& request) {
  return Arguments()
      .add("spanIds", request.span_ids)
      .add("representationId", request.representation_id)
      .add("fromByte", request.from_byte)
      .add("maxBytes", request.max_bytes)
      .add("diffFile", request.diff_file)
      .add("diffHunk", request.diff_hunk)
      .take();
}

Json arguments_of(const CiteSourceRequest& request) {
  return Arguments().add("sentence", request.sentence).add("spanIds", request.span_ids).take();
}

Json arguments_of(const ReadHistoryRequest& request) {
  return Arguments()
      .add("query", request.query)
      .add("limit", request.limit)
      .add("offset", request.offset)
      .add("since", request.since)
      .add("machine", request.machine)
      .add("entry_id", request.entry_id)
      .add("workspace", request.workspace)
      .add("source", request.source)
      .take();
}

}  // namespace fossick
