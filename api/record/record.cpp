#include "api/record/record.hpp"

#include "api/call/reply_json.hpp"

namespace fossick {
namespace {

struct RecordLine {
  std::string_view tool;
  const Reply& reply;
  size_t filler;
};

void describe(auto& json, const RecordLine& line) {
  json.field("tool", line.tool);
  json.field("outcome", std::string_view(line.reply.refusal ? "refused" : "served"));
  if (line.reply.refusal) {
    json.field("code", line.reply.refusal->code);
    json.field("category", line.reply.refusal->category);
  } else {
    json.field("citation", line.reply.citation);
  }
  json.field("toolArgumentFiller", line.filler);
}

// Lets the next line begin on a line of its own, whatever a killed writer or an editor has left.
Status mend_last_line(const WritableFile& file, const std::string& path) {
  if (const Result<size_t> size = file.size(); !size.ok() || *size == 0) return {};
  const Result<FileBytes> record = FileBytes::open(path);
  if (!record.ok() || record->view().ends_with('\n')) return {};
  const size_t kept = without_torn_line(record->view()).size();
  return kept == record->view().size() ? file.append("\n") : file.truncate(kept);
}

}  // namespace

std::string_view without_torn_line(std::string_view record) {
  const std::string_view last = record.substr(record.rfind('\n') + 1);
  if (last.starts_with('{') && !Json::parse(last).ok()) record.remove_suffix(last.size());
  return record;
}

Result<std::unique_ptr<RecordWriter>> RecordWriter::open(const std::string& path) {
  Result<WritableFile> file = WritableFile::open_for_appending(path);
  const Status status =
      file.ok() ? file->while_locked([&] { return mend_last_line(*file, path); }) : file.error();
  if (!status.ok()) return status.error().at("the record ", path);
  return std::make_unique<RecordWriter>(file.take());
}

Status RecordWriter::append(std::string_view tool, const Reply& reply, size_t filler) {
  return append(to_json(RecordLine{tool, reply, filler}));
}

Status RecordWriter::append(std::string json) {
  json += '\n';
  const Lock lock(mutex_);
  return file_.while_locked([&]() -> Status {
    const Result<size_t> size = file_.size();
    const Status status = file_.append(json);
    if (status.ok()) return {};
    if (size.ok()) std::ignore = file_.truncate(*size);
    return status.error().at("the record cannot be written");
  });
}

}  // namespace fossick
