#include "api/record.hpp"

#include <fcntl.h>

#include "api/page_json.hpp"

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

}  // namespace

Result<std::unique_ptr<RecordWriter>> RecordWriter::open(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (file.number() < 0) return last_system_error().at("the record ", path);
  return std::make_unique<RecordWriter>(std::move(file));
}

Status RecordWriter::append(std::string_view tool, const Reply& reply, size_t filler) {
  return append(to_json(RecordLine{tool, reply, filler}));
}

Status RecordWriter::append(std::string json) {
  json += '\n';
  const std::lock_guard lock(mutex_);
  if (!write_all(file_.number(), json))
    return last_system_error().at("the record cannot be written");
  return {};
}

}  // namespace fossick
