// Arguments as one JSON object.
#pragma once

#include "api/call/arguments.hpp"
#include "api/screen/screen.hpp"

namespace fossick {

// With the value "json", it gets the bindings' typed methods JSON from a reader of text pages.
inline constexpr std::string_view kFormatArgument = "pageFormat";

enum class Caller : uint8_t { kModel, kHost };  // A host may also send the unlisted arguments.

// Checks each value and stores it in its member. Adds to `filler` the arguments that were sent as
// null, "", [] or an unused number's 0, which count as omitted.
Answer<> read_arguments(Arguments& arguments, const Json& json, const Screen& screen, Caller caller,
                        size_t& filler);

// The members that are set. One left at its default is not sent, so that it neither counts as
// filler nor contradicts a cursor.
Json write_arguments(const Arguments& arguments);

}  // namespace fossick
