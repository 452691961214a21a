#include <memory>
#include <new>

#include "fossick/fossick.h"
#include "fossick/reader.hpp"

// NOLINTBEGIN(readability-identifier-naming): these are C's names.
struct fossick_reader {
  fossick::Reader reader;
};

struct fossick_cancellation {
  fossick::Cancellation flag = false;
};
// NOLINTEND(readability-identifier-naming)

namespace {

std::unique_ptr<char[]> c_string(std::string_view text) {
  auto copy = std::make_unique_for_overwrite<char[]>(text.size() + 1);
  copy[text.copy(copy.get(), text.size())] = '\0';
  return copy;
}

void require(const void* pointer) {
  if (pointer == nullptr) throw fossick::UsageError("a required pointer is NULL");
}

// Runs `action`, and turns what it throws into a status and a message.
template <class Action>
fossick_status guarded(char** message, const Action& action) noexcept {
  if (message != nullptr) *message = nullptr;
  try {
    try {
      return action();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const fossick::EvidenceError& error) {
      if (message != nullptr) *message = c_string(error.refusal.json()).release();
      return FOSSICK_REFUSED;
    } catch (const std::exception& error) {
      if (message != nullptr) *message = c_string(error.what()).release();
      return FOSSICK_ERROR;
    }
  } catch (const std::bad_alloc&) {
    return FOSSICK_OUT_OF_MEMORY;
  }
}

}  // namespace

const char* fossick_version() { return fossick::version(); }

fossick_status fossick_open(const char* options_json, fossick_reader** reader, char** error) {
  return guarded(error, [&] {
    require(static_cast<void*>(reader));
    *reader = nullptr;
    fossick::Reader opened(
        fossick::options_from_json(options_json == nullptr ? "{}" : options_json));
    *reader = std::make_unique<fossick_reader>(fossick_reader{std::move(opened)}).release();
    return FOSSICK_OK;
  });
}

fossick_status fossick_list_tools(const fossick_reader* reader, char** tools_json) {
  return guarded(tools_json, [&] {
    require(reader);
    require(static_cast<void*>(tools_json));
    *tools_json = c_string(reader->reader.tools_json()).release();
    return FOSSICK_OK;
  });
}

fossick_status fossick_call(fossick_reader* reader, const char* tool, const char* arguments_json,
                            const fossick_cancellation* cancellation, char** text,
                            char** details_json) {
  if (details_json != nullptr) *details_json = nullptr;
  return guarded(text, [&] {
    require(reader);
    require(tool);
    require(static_cast<void*>(text));
    const fossick::Reply reply =
        reader->reader.call(tool, arguments_json == nullptr ? "" : arguments_json,
                            cancellation == nullptr ? nullptr : &cancellation->flag);
    auto copy = c_string(reply.text);
    if (details_json != nullptr) {
      *details_json =
          c_string(reply.refusal ? reply.refusal->json() : reply.citation.json()).release();
    }
    *text = copy.release();
    return reply.refusal ? FOSSICK_REFUSED : FOSSICK_OK;
  });
}

fossick_status fossick_ask_evidence(fossick_reader* reader, const char* request,
                                    const char* arguments_json, char** json) {
  return guarded(json, [&] {
    require(reader);
    require(request);
    require(static_cast<void*>(json));
    const std::string_view arguments = arguments_json == nullptr ? "" : arguments_json;
    *json = c_string(reader->reader.ask_evidence(request, arguments)).release();
    return FOSSICK_OK;
  });
}

fossick_cancellation* fossick_cancellation_new() { return new (std::nothrow) fossick_cancellation; }

void fossick_cancel(fossick_cancellation* cancellation) {
  if (cancellation != nullptr) cancellation->flag = true;
}

void fossick_cancellation_free(fossick_cancellation* cancellation) { delete cancellation; }

// NOLINTNEXTLINE(readability-non-const-parameter): it takes ownership.
void fossick_free(char* text) { delete[] text; }

void fossick_close(fossick_reader* reader) { delete reader; }
