#pragma once

#include "api/session/session.hpp"
#include "api/text/notes.hpp"
#include "base/c_quote.hpp"
#include "frontends/cli/command_line.hpp"
#include "odb/abbreviator.hpp"

namespace fossick {

inline constexpr Code kWrongUsage{"usage", "", ""};
// The refusal has been printed already.
inline constexpr Code kReported{"reported", "", ""};

template <class... Parts>
Failure wrong_usage(const Parts&... parts) {
  return Failure(kWrongUsage, parts...);
}

// For the result of reading what was typed.
template <class T>
Answer<T> as_usage(Result<T>&& result) {
  if (!result.ok()) return wrong_usage(result.error().message());
  if constexpr (std::is_void_v<T>)
    return {};
  else
    return std::move(result).take();
}

// One run of a command for people, with all that it may use.
struct Invocation {
  Invocation(const CommandLine& typed, Console& output, Session& opened, const Config& settings);

  const CommandLine& line;
  const TypedFlags& flags = line.flags;
  Console& console;
  Session& session;
  const Config& config;  // The stored settings if the reader is live, and then the typed ones.
  const Screen& screen = session.screen();
  const Repository& repository = session.repository();
  ObjectReader reader = session.reader();
  Call call = session.host_call(reader);

  // False if the command is about the pin, as in a bare repository.
  const bool reads_work = screen.grants().work_tree && repository.layout().work_tree &&
                          session.options().revision == "HEAD";
  const bool quotes_all_but_ascii = config.flag("core.quotePath", true);
  std::string here;    // The current folder.
  std::string prefix;  // The same from the work tree's root, with its slash. Otherwise empty.

  Result<const Commit*> load(const ObjectId& id) { return call.commits->table()->load(reader, id); }
  // Fails on a branch without commits.
  Answer<ObjectId> pin();
  // A commit or a tag, after the screen. See stored_form().
  Result<std::string> stored(const ObjectId& id);

  // A `length` of 0 stands for the usual one.
  std::string_view shorten(std::string_view hex, size_t length = 0);
  std::string short_id(const ObjectId& id, size_t length = 0) {
    return std::string(shorten(id.hex(), length));
  }
  std::string zero_id() const { return std::string(hex_size(reader.hash()), '0'); }
  std::string quote(std::string_view path) const { return c_quote(path, quotes_all_but_ascii); }
  // "(withheld)" if it holds a secret.
  std::string served(std::string text) const {
    return *screen.text(std::move(text)).value_or("(withheld)");
  }

  // Prints a line, which ends in NUL after -z.
  void print_record(std::string_view text);
  // Follows a tool's cursors while `on_page` returns true. With --json, it prints the pages
  // instead.
  template <class Request>
  Answer<> ask(const Json& arguments,
               FunctionRef<Answer<bool>(const typename Request::Page&)> on_page) {
    return ask(Request::kTool, arguments, [on_page](const Reply& reply) {
      return on_page(reply.page_as<typename Request::Page>());
    });
  }
  Answer<> ask(std::string_view tool, const Json& arguments,
               FunctionRef<Answer<bool>(const Reply&)> on_page);
  // Each fails unless the reader grants that.
  Answer<> need_live() const;
  Answer<> need_work_tree() const;

  Notes notes;  // What the answer lacks.

 private:
  Abbreviator abbreviator_{repository.objects(), screen.grants().sealed};
  size_t usual_length_ = 0;
  const char record_end_ = flags.has("-z") ? '\0' : '\n';
};

// The value of --abbrev, or 0 for the usual length.
size_t typed_id_length(std::optional<int64_t> typed);

}  // namespace fossick
