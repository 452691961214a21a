// Makes a Tool of a query class. docs/development.md walks through one. The class has:
//
//   using Request = TagsRequest;      The public struct, which names the tool and the page.
//   static constexpr ToolInfo kInfo;
//   static void describe(Arguments&, Request&);
//   static Answer<> check(const Call&, const Request&);
//       Optional: how the arguments go together, as they were sent.
//   static Answer<> complete(Call&, Request&);
//       Optional: defaults that depend on the repository.
//   size_t memory() const;            See Query.
//   struct Position;                  Only if the tool has pages. See position.hpp.
//
// Most tools have one query for each request:
//
//   TagsQuery(const Call&, const Request&);
//       The request is admitted, and outlives the query. Of the call, only what it refers to does.
//   Answer<> open(Call&);             Optional: if it fails, the query is dropped.
//   Answer<std::optional<Position>> fill(Call&, Position, Draft<Page>&);
//       Returns the next position.
//
// The others have one query in all, with one of:
//
//   Answer<> answer(Call&, const Request&, Draft<Page>&);
//   Answer<std::optional<Position>> answer(Call&, const Request&, Position, Draft<Page>&);
#pragma once

#include "api/call/page_json.hpp"
#include "api/call/tool.hpp"

namespace fossick {

// A page that is being filled. The session adds the labels and the cursor, to both parts.
template <class ToolPage>
struct Draft : Served<ToolPage> {
  Citation citation;
};

template <class ToolQuery>
concept HasPages = requires { typename ToolQuery::Position; };

template <class ToolQuery>
concept IsShared = requires { &ToolQuery::answer; };

template <class ToolQuery>
class TypedQuery final : public Query {
  using Request = ToolQuery::Request;
  using ToolPage = Request::Page;
  static constexpr bool kIsListedPage = std::is_constructible_v<Page, ToolPage>;

  struct TypedArguments final : Arguments {
    explicit TypedArguments(const std::any& given)
        : request(given.has_value() ? std::any_cast<const Request&>(given) : Request()) {
      ToolQuery::describe(*this, request);
    }

    Request request;
  };

  static const Request& request_of(const Arguments& arguments) {
    return static_cast<const TypedArguments&>(arguments).request;
  }

 public:
  TypedQuery(const Call& call, std::shared_ptr<const Arguments> arguments)
    requires(!IsShared<ToolQuery>)
      : arguments_(std::move(arguments)), query_(call, request_of(*arguments_)) {}
  TypedQuery(const Call& /*call*/, const std::shared_ptr<const Arguments>& /*arguments*/)
    requires IsShared<ToolQuery>
  {}

  static std::unique_ptr<Arguments> arguments(const std::any& request) {
    return std::make_unique<TypedArguments>(request);
  }

  static Answer<> check(const Call& call, const Arguments& arguments) {
    if constexpr (requires { &ToolQuery::check; })
      TRY(ToolQuery::check(call, request_of(arguments)));
    return {};
  }

  static Answer<> complete(Call& call, Arguments& arguments) {
    if constexpr (requires { &ToolQuery::complete; })
      TRY(ToolQuery::complete(call, static_cast<TypedArguments&>(arguments).request));
    return {};
  }

  static Answer<std::unique_ptr<Query>> open(Call& call,
                                             const std::shared_ptr<const Arguments>& arguments) {
    auto opened = std::make_unique<TypedQuery>(call, arguments);
    if constexpr (requires { &ToolQuery::open; }) TRY(opened->query_.open(call));
    return opened;
  }

  Answer<std::optional<PackedPosition>> fill(Call& call, const Arguments& arguments,
                                             const PackedPosition& from, Reply& reply) override {
    Draft<ToolPage> draft;
    std::optional<PackedPosition> next;
    if constexpr (HasPages<ToolQuery>) {
      using Position = ToolQuery::Position;
      std::optional position = unpack_position<Position>(from);
      if constexpr (IsShared<ToolQuery>) {
        position = TRY(query_.answer(call, request_of(arguments), *position, draft));
      } else {
        position = TRY(query_.fill(call, *position, draft));
      }
      next = position.transform(pack_position<Position>);
    } else {
      TRY(query_.answer(call, request_of(arguments), draft));
    }
    reply.citation = std::move(draft.citation);
    if constexpr (kIsListedPage) {
      reply.page = *std::move(draft);
    } else {
      reply.other_page = *std::move(draft);
    }
    return next;
  }

  static void finish_page(Reply& reply) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the reply is not const.
    auto& page = const_cast<ToolPage&>(reply.page_as<ToolPage>());
    page.labels = reply.citation.labels;
    page.next_cursor = reply.citation.next_cursor;
  }

  static std::string page_json(const Reply& reply, size_t expected_size) {
    return to_json(reply.page_as<ToolPage>(), expected_size);
  }

  size_t memory() const override { return sizeof(*this) + query_.memory(); }

 private:
  std::shared_ptr<const Arguments> arguments_;
  ToolQuery query_;
};

template <class ToolQuery>
const Tool& tool_of() {
  using Typed = TypedQuery<ToolQuery>;
  static constexpr Tool kTool{
      ToolQuery::kInfo,
      ToolQuery::Request::kTool,
      HasPages<ToolQuery>,
      IsShared<ToolQuery>,
      Typed::arguments,
      Typed::check,
      Typed::complete,
      Typed::open,
      Typed::finish_page,
      Typed::page_json,
      [](JsonShape& shape) { return shape.type_of(typename ToolQuery::Request::Page()); }};
  return kTool;
}

}  // namespace fossick
