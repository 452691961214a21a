#include "api/record/record.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "api/call/reply_json.hpp"
#include "base/scope_exit.hpp"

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
Status mend_last_line(const Descriptor& file, const std::string& path) {
  flock(file.number(), LOCK_EX);
  const ScopeExit unlock([&file] { flock(file.number(), LOCK_UN); });
  if (lseek(file.number(), 0, SEEK_END) <= 0) return {};
  const Result<FileBytes> record = FileBytes::open(path);
  if (!record.ok() || record->view().ends_with('\n')) return {};
  const size_t kept = without_torn_line(record->view()).size();
  const bool is_mended = kept == record->view().size()
                             ? write_all(file.number(), "\n")
                             : ftruncate(file.number(), static_cast<off_t>(kept)) == 0;
  return is_mended ? Status() : last_system_error();
}

}  // namespace

std::string_view without_torn_line(std::string_view record) {
  const std::string_view last = record.substr(record.rfind('\n') + 1);
  if (last.starts_with('{') && !Json::parse(last).ok()) record.remove_suffix(last.size());
  return record;
}

Result<std::unique_ptr<RecordWriter>> RecordWriter::open(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (file.number() < 0) return last_system_error().at("the record ", path);
  if (const Status mended = mend_last_line(file, path); !mended.ok())
    return mended.error().at("the record ", path);
  return std::make_unique<RecordWriter>(std::move(file));
}

Status RecordWriter::append(std::string_view tool, const Reply& reply, size_t filler) {
  return append(to_json(RecordLine{tool, reply, filler}));
}

Status RecordWriter::append(std::string json) {
  json += '\n';
  const std::lock_guard lock(mutex_);
  const Status status = append_whole(file_, json);
  return status.ok() ? status : status.error().at("the record cannot be written");
}

}  // namespace fossick
