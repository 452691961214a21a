/* Fossick's C interface. All text is UTF-8, and ends in a NUL. No function lets an exception out.
 * Release every string that a function hands out with fossick_free(). */
#pragma once

#include "fossick/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using,performance-enum-size,readability-identifier-naming): this is C.
 */

typedef enum fossick_status {
  FOSSICK_OK = 0,
  FOSSICK_REFUSED = 1,      /* The call served no page. Its text says why, for a model. */
  FOSSICK_ERROR = 2,        /* The host's mistake. The text says which, and is not for a model. */
  FOSSICK_OUT_OF_MEMORY = 3 /* No text is handed out. The reader stays usable. */
} fossick_status;

/* One open repository. Any number of threads may use it at once. */
typedef struct fossick_reader fossick_reader;

/* Lets one thread stop calls that others are making. */
typedef struct fossick_cancellation fossick_cancellation;

/* NOLINTEND(modernize-use-using,performance-enum-size,readability-identifier-naming) */

/* Static; do not free it. */
FOSSICK_API const char* fossick_version(void);

/* `options_json` is one JSON object, such as {"repository":"."}, or NULL for the defaults.
 * Sets *reader on success, and *error on FOSSICK_ERROR. `error` may be NULL. If a source cannot be
 * bound, the status is FOSSICK_REFUSED, and *error is the refusal's JSON. */
FOSSICK_API fossick_status fossick_open(const char* options_json, fossick_reader** reader,
                                        char** error);

/* Sets *tools_json to the granted tools: a JSON list of `name`, `description` and `inputSchema`. */
FOSSICK_API fossick_status fossick_list_tools(const fossick_reader* reader, char** tools_json);

/* Sets *text to the page's JSON, the refusal's sentence or the error, and *details_json to the
 * page's citation or the refusal. `arguments_json`, `cancellation` and `details_json` may be NULL.
 */
FOSSICK_API fossick_status fossick_call(fossick_reader* reader, const char* tool,
                                        const char* arguments_json,
                                        const fossick_cancellation* cancellation, char** text,
                                        char** details_json);

/* For the host of bound sources. `request` is "binding", "beginStep", "preload", "coverage" or
 * "checkCitations", whose arguments are {"patch":…}; the others' may be NULL. Sets *json to the
 * result, to the refusal on FOSSICK_REFUSED, or to the error's text. */
FOSSICK_API fossick_status fossick_ask_evidence(fossick_reader* reader, const char* request,
                                                const char* arguments_json, char** json);

/* Returns NULL if memory has run out. */
FOSSICK_API fossick_cancellation* fossick_cancellation_new(void);

/* Every call that has it, now or later, is refused as `history-cancelled`. */
FOSSICK_API void fossick_cancel(fossick_cancellation* cancellation);

/* These three accept NULL. No call may still be using what they are given. */
FOSSICK_API void fossick_cancellation_free(fossick_cancellation* cancellation);
FOSSICK_API void fossick_free(char* text);
FOSSICK_API void fossick_close(fossick_reader* reader);

#ifdef __cplusplus
}
#endif
