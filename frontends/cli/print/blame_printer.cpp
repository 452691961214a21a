#include "frontends/cli/print/blame_printer.hpp"

#include <map>

#include "api/tools/history/commits.hpp"
#include "frontends/cli/git/annotations.hpp"
#include "frontends/cli/print/date_format.hpp"
#include "frontends/cli/print/text_width.hpp"
#include "frontends/cli/typed/typed_date.hpp"

namespace fossick {
namespace {

class BlamePrinter {
 public:
  BlamePrinter(Invocation& run, const std::string& path, std::span<const BlameLine> lines)
      : run_(run), annotations_(run), path_(path), lines_(lines) {}

  Status read_commits() {
    std::vector<Origin*> unread;
    for (const BlameLine& line : lines_) {
      const auto [origin, is_new] = origins_.try_emplace(line.commit, line.commit, path_of(line));
      if (is_new) unread.push_back(&origin->second);
      origin->second.has_several_paths |= origin->second.path != path_of(line);
    }
    TRY(run_.reader.for_each(unread.size(), 32, [&](ObjectReader& own, size_t i) -> Status {
      const auto id = ObjectId::from_hex(unread[i]->id, own.hash());
      unread[i]->stored =
          id ? *stored_form(TRY(own.read(*id, ObjectType::kCommit)).view(), run_.screen)
             : uncommitted_text();
      return {};
    }));
    for (Origin* origin : unread) {
      const CommitText& text = origin->text.emplace(origin->stored);
      origin->author = TRY(annotations_.mapped(Identity::parse(text.author_line())));
      const auto id = ObjectId::from_hex(origin->id, run_.reader.hash());
      origin->is_boundary = id && !flags_.has("--root") &&
                            (text.header("parent").empty() ||
                             run_.call.commits->scope()->shallow_cuts().contains(*id));
      if (!id) origin->id = run_.zero_id();
    }
    return {};
  }

  Status print_porcelain(bool repeats) {
    for (size_t start = 0, end = 0; start < lines_.size(); start = end) {
      const auto continues = [](const BlameLine& a, const BlameLine& b) {
        return a.commit == b.commit && a.source_path == b.source_path && a.line + 1 == b.line &&
               a.source_line + 1 == b.source_line;
      };
      for (end = start + 1; end < lines_.size() && continues(lines_[end - 1], lines_[end]);) ++end;
      for (const BlameLine& line : lines_.subspan(start, end - start)) {
        Origin& origin = origins_.at(line.commit);
        const bool is_first = &line == &lines_[start];
        std::string out = concat(origin.id, ' ', line.source_line, ' ', line.line,
                                 is_first ? concat(' ', end - start) : "", '\n');
        const bool is_new = origin.label.empty();
        if (is_new) origin.label = TRY(details_of(origin));
        if (is_new || repeats) out += origin.label;
        if (is_new || repeats || (is_first && origin.has_several_paths)) {
          if (line.previous)
            append(out, "previous ", line.previous->commit, ' ',
                   run_.quote(line.previous->path.value_or(std::string(kWithheld))), '\n');
          append(out, "filename ", run_.quote(path_of(line)), '\n');
        }
        run_.print_record(concat(out, '\t', line.text));
      }
    }
    return {};
  }

  void print_columns(const DateFormat& date) {
    label_origins(date);
    size_t path_width = 0;
    uint64_t last_source_line = 0;
    for (const BlameLine& line : lines_) {
      path_width = std::max(path_width, path_of(line).size());
      last_source_line = std::max(last_source_line, line.source_line);
    }
    const bool has_paths =
        flags_.has("--show-name") || std::ranges::any_of(lines_, [this](const BlameLine& line) {
          return path_of(line) != path_;
        });
    const bool has_numbers = flags_.has("--show-number");
    const size_t width = lines_.empty() ? 0 : digits_of(lines_.back().line);
    for (const BlameLine& line : lines_) {
      const Origin& origin = origins_.at(line.commit);
      std::string out = origin.id;
      if (has_paths)
        append(out, ' ', path_of(line), std::string(path_width - path_of(line).size(), ' '));
      if (has_numbers)
        append(out, ' ', aligned_number(line.source_line, digits_of(last_source_line)));
      append(out, origin.label, ' ', aligned_number(line.line, width), ") ", line.text, '\n');
      run_.console.print(out);
    }
  }

 private:
  struct Origin {
    std::string id;
    std::string path;
    bool has_several_paths = false;
    std::string stored;
    std::optional<CommitText> text;
    Identity author;
    bool is_boundary = false;
    std::string label;  // What is printed of it.
  };

  std::string path_of(const BlameLine& line) const {
    return line.source_path.value_or(line.source_path_withheld ? std::string(kWithheld) : path_);
  }

  std::string uncommitted_text() const {
    const std::string person =
        concat(" Not Committed Yet <not.committed.yet> ",
               DateFormat{DateFormat::Kind::kRaw}.of(in_local_zone(seconds_now())), '\n');
    return concat("author", person, "committer", person, "\nVersion of ", path_, " from ", path_,
                  '\n');
  }

  Result<std::string> details_of(const Origin& origin) {
    std::string out;
    for (const auto& [role, person] :
         {std::pair("author", origin.author),
          {"committer", TRY(annotations_.mapped(origin.text->committer()))}}) {
      const CommitTime time = person.time.value_or(CommitTime());
      append(out, role, ' ', person.name, '\n', role, "-mail <", person.email, ">\n", role,
             "-time ", time.seconds, '\n', role, "-tz ", zone_text(time.zone), '\n');
    }
    std::string_view message = trim_start(origin.text->message(), "\n");
    append(out, "summary ",
           message.empty() ? concat('(', origin.id, ')') : std::string(take_line(message)), '\n');
    return out + (origin.is_boundary ? "boundary\n" : "");
  }

  static size_t width_of_dates(const DateFormat& date) {
    constexpr std::array<size_t, 9> kWidths = {30, 22, 25, 25, 31, 10, 16, 10, 16};  // By kind.
    return date.kind == DateFormat::Kind::kCustom ? date.of(CommitTime()).size()
                                                  : kWidths.at(static_cast<size_t>(date.kind));
  }

  void label_origins(const DateFormat& date) {
    constexpr size_t kLeastDateWidth = 10;
    const auto name_of = [this](const Origin& origin) {
      return flags_.has("--show-email") ? concat('<', origin.author.email, '>')
                                        : std::string(origin.author.name);
    };
    const std::optional<int64_t> typed = flags_.number("--abbrev");
    size_t digits = flags_.has("-l") || typed == 0 ? SIZE_MAX / 2 : typed_id_length(typed);
    size_t name_width = 0;
    bool has_marks = false;
    for (const auto& [key, origin] : origins_) {
      if (!typed) digits = std::max(digits, run_.shorten(origin.id).size());
      name_width = std::max(name_width, width_of(name_of(origin)));
      has_marks |= origin.is_boundary && !flags_.has("-b");
    }
    digits = std::min(digits + (has_marks ? 1 : 0), run_.zero_id().size());
    for (auto& [key, origin] : origins_) {
      if (origin.is_boundary)
        origin.id = flags_.has("-b") ? std::string(digits, ' ') : '^' + origin.id;
      origin.id.resize(digits);
      const CommitTime time = origin.author.time.value_or(CommitTime());
      const std::string when = flags_.has("-t") ? DateFormat{DateFormat::Kind::kRaw}.of(time)
                                                : aligned(date.of(time), width_of_dates(date));
      if (!flags_.has("-s"))
        origin.label = concat(" (", aligned(name_of(origin), name_width), name_width > 0 ? " " : "",
                              aligned(when, kLeastDateWidth, Alignment::kRight));
    }
  }

  Invocation& run_;
  const TypedFlags& flags_ = run_.flags;
  Annotations annotations_;
  const std::string& path_;
  const std::span<const BlameLine> lines_;
  std::map<std::string, Origin> origins_;
};

}  // namespace

Answer<> print_blame(Invocation& run, const std::string& path, std::span<const BlameLine> lines) {
  BlamePrinter printer(run, path, lines);
  TRY(printer.read_commits());
  if (run.flags.has("--porcelain") || run.flags.has("--line-porcelain"))
    TRY(printer.print_porcelain(run.flags.has("--line-porcelain")));
  else
    printer.print_columns(
        TRY(as_usage(DateFormat::parse(run.flags.value("--date").value_or("iso")))));
  return {};
}

}  // namespace fossick
