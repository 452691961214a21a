#include "frontends/cli/print/ref_fields.hpp"

#include <ranges>

#include "api/screen/url_credentials.hpp"
#include "api/tools/history/commits.hpp"
#include "base/byte_search.hpp"
#include "frontends/cli/print/placeholders.hpp"
#include "frontends/cli/print/trailers.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

Failure unknown_field(std::string_view name) {
  return wrong_usage("'", name, "' is unknown in a format for refs, or not implemented");
}

// Where a signature begins, or the end.
size_t signature_start(std::string_view message) {
  size_t start = message.size();
  for (const std::string_view mark :
       {"-----BEGIN PGP ", "-----BEGIN SSH SIGNATURE", "-----BEGIN SIGNED MESSAGE"}) {
    const size_t found = message.rfind(mark);
    if (found != kNotFound && (found == 0 || message[found - 1] == '\n')) start = found;
  }
  return start;
}

Answer<std::string> message_field(std::string_view message, std::string_view part) {
  message = trim_start(message, "\n");
  const std::string_view signature = message.substr(signature_start(message));
  const std::string_view text = message.substr(0, message.size() - signature.size());
  const size_t gap = std::min({text.find("\n\n"), text.find("\r\n\r\n"), text.size()});
  std::string subject(trim_end(text.substr(0, gap), "\r\n"));
  replace_all(subject, "\r\n", "\n");
  std::ranges::replace(subject, '\n', ' ');
  const std::string_view body = trim_start(text.substr(gap), "\r\n");

  if (part == "contents") return std::string(message);
  if (part == "subject" || part == "contents:subject") return subject;
  if (part == "subject:sanitize") return as_file_name(subject);
  if (part == "body" || part == "contents:body")
    return concat(body, part == "body" ? signature : "");
  if (part == "contents:signature") return std::string(signature);
  if (part == "contents:size") return concat(message.size());
  if (std::string_view options = part;
      skip_prefix(options, "trailers") || skip_prefix(options, "contents:trailers"))
    return as_usage(format_trailers(text, trim_start(options, ":")));
  const auto lines = part.starts_with("contents:lines=")
                         ? parse_number<uint32_t>(part.substr(part.find('=') + 1))
                         : std::nullopt;
  if (!lines) return unknown_field(part);
  return join(split(text, '\n') | std::views::take(*lines), "\n    ");
}

}  // namespace

Result<const RefFields::Stored*> RefFields::read(const ObjectId& id) {
  if (last_.id == id) return &last_;
  const Object object = TRY(run_.reader.read_any(id));
  const bool has_text = object.type == ObjectType::kCommit || object.type == ObjectType::kTag;
  last_ = {id, object.type, object.bytes.size(),
           has_text ? *stored_form(object.bytes.view(), run_.screen) : ""};
  return &last_;
}

Answer<RefFields::Value> RefFields::value_of(const Ref& ref, std::string_view field) {
  const bool is_peeled = skip_prefix(field, "*");
  const std::string_view name = take_until(field, ':');
  if (name == "refname" || name == "symref")
    return Value{TRY(name_field(name == "symref" ? ref.target : ref.name, field))};
  if (name == "upstream") return Value{TRY(upstream_field(ref, field))};
  if (name == "HEAD" || name == "worktreepath" || name == "ahead-behind")
    return Value{TRY(place_field(ref, name, field))};
  if (!is_peeled) return object_field(ref.id, name, field);
  const ObjectId target = TRY(peel_tags(run_.reader, ref.id)).first;
  Value value = TRY(object_field(target, name, field));
  return target == ref.id ? Value{"", value.number.transform([](uint64_t) { return uint64_t{0}; })}
                          : value;
}

Answer<std::string> RefFields::name_field(const std::string& name, std::string_view option) {
  if (option.empty() || name.empty() || name.starts_with('(')) return name;
  if (option == "short") {
    TRY(refs_.expect_many());
    return TRY(refs_.shorten(name));
  }
  const std::string_view side = take_until(option, '=');
  const std::optional<int16_t> typed = parse_number<int16_t>(option);
  if (!typed || (side != "strip" && side != "lstrip" && side != "rstrip"))
    return unknown_field(side);
  const std::vector<std::string_view> parts = split(name, '/');
  const auto size = static_cast<int64_t>(parts.size());
  const auto kept =
      static_cast<size_t>(std::clamp<int64_t>(*typed < 0 ? -*typed : size - *typed, 0, size));
  return join(side == "rstrip" ? std::span(parts).first(kept) : std::span(parts).last(kept), "/");
}

Answer<std::string> RefFields::upstream_field(const Ref& ref, std::string_view options) {
  const std::string upstream = TRY(refs_.tracking(ref.name, false)).upstream;
  if (upstream.empty()) return "";
  if (options == "remotename" || options == "remoteref") {
    const std::string setting = concat("branch.", ref.name.substr(kBranchPrefix.size()),
                                       options == "remotename" ? ".remote" : ".merge");
    return run_.served(without_credentials(run_.config.text(setting)));
  }
  if (!options.contains("track")) return name_field(upstream, options);
  if (!trackings_.contains(ref.name)) trackings_[ref.name] = TRY(refs_.tracking(ref.name));
  const Tracking& tracking = trackings_[ref.name];
  if (options.contains("trackshort")) {
    const std::string signs = concat(tracking.behind > 0 ? "<" : "", tracking.ahead > 0 ? ">" : "");
    return signs.empty() && !tracking.is_gone ? "=" : signs;
  }
  return tracking.text().empty() || options.contains("nobracket")
             ? tracking.text()
             : concat('[', tracking.text(), ']');
}

Answer<std::string> RefFields::place_field(const Ref& ref, std::string_view name,
                                           std::string_view option) {
  if (name == "HEAD") {
    if (!head_) head_ = TRY(refs_.head());
    return ref.name == head_->target || ref.name.starts_with('(') ? "*" : " ";
  }
  if (name == "worktreepath") {
    if (!work_trees_) work_trees_ = TRY(list_work_trees(run_));
    const auto tree = std::ranges::find_if(*work_trees_, [&ref](const WorkTree& each) {
      return each.branch == ref.name && !each.is_bare;
    });
    return tree == work_trees_->end() ? "" : tree->path;
  }
  const ObjectId base = TRY(find_commit(run_, option));
  const ObjectId tip = TRY(peel_to_commit(run_.reader, ref.id));
  if (tip.empty()) return "";
  const Commit* commit = TRY(run_.load(tip));
  const auto [ahead, behind] =
      TRY(divergences(run_.reader, run_.call.commits->table(), *TRY(run_.load(base)), {&commit, 1}))
          .front();
  return concat(ahead, ' ', behind);
}

Answer<std::string> RefFields::id_field(std::string_view hex, std::string_view option) {
  if (option.empty() || hex.empty()) return std::string(hex);
  if (take_until(option, '=') != "short") return unknown_field(option);
  return std::string(run_.shorten(hex, typed_id_length(parse_number<int64_t>(option))));
}

Answer<RefFields::Value> RefFields::object_field(const ObjectId& id, std::string_view name,
                                                 std::string_view option) {
  if (name == "objectname") return Value{TRY(id_field(id.hex(), option))};
  const Stored& object = *TRY(read(id));
  const CommitText text(object.text);
  if (name == "objecttype") return Value{std::string(type_name(object.type))};
  if (name == "objectsize" && option.empty()) return Value{concat(object.size), object.size};
  if (name == "tree") return Value{TRY(id_field(text.header(name), option))};
  if (name == "object" || name == "type" || name == "tag")
    return Value{std::string(text.header(name))};
  if (name == "parent" || name == "numparent") {
    std::vector<std::string> parents;
    for (std::string_view line : split(text.headers(), '\n')) {
      if (skip_prefix(line, "parent ")) parents.push_back(TRY(id_field(line, option)));
    }
    return name == "parent"
               ? Value{join(parents, " ")}
               : Value{object.type == ObjectType::kCommit ? concat(parents.size()) : "",
                       parents.size()};
  }
  for (const std::string_view role : {"author", "committer", "tagger", "creator"}) {
    const std::string_view header =
        role != "creator" ? role : (object.type == ObjectType::kTag ? "tagger" : "committer");
    if (skip_prefix(name, role)) return person_field(text.header(header), name, option);
  }
  return Value{TRY(message_field(text.message(), concat(name, option.empty() ? "" : ":", option)))};
}

Answer<RefFields::Value> RefFields::person_field(std::string_view line, std::string_view part,
                                                 std::string_view options) {
  Identity person = Identity::parse(line);
  if (part == "date") {
    const DateFormat format =
        options.empty() ? DateFormat() : TRY(as_usage(DateFormat::parse(options)));
    return Value{
        format.of(person.time),
        options.empty() ? std::optional(person.time.value_or(CommitTime()).seconds) : std::nullopt};
  }
  if (options.contains("mailmap")) person = TRY(annotations_.mapped(person));
  if (part.empty()) return Value{std::string(line)};
  if (part == "name") return Value{std::string(person.name)};
  if (part != "email") return unknown_field(part);
  if (options.contains("localpart")) return Value{std::string(take_until(person.email, '@'))};
  return Value{options.contains("trim") || line.empty() ? std::string(person.email)
                                                        : concat('<', person.email, '>')};
}

}  // namespace fossick
