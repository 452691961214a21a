/* Usage: example OPTIONS_JSON TOOL ARGUMENTS_JSON
 * Prints one page, and its citation. */
#include <fossick/fossick.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  fossick_reader* reader = NULL;
  char* text = NULL;
  char* details = NULL;

  fossick_status status = fossick_open(argv[1], &reader, &text);
  if (status == FOSSICK_OK) status = fossick_call(reader, argv[2], argv[3], NULL, &text, &details);
  puts(text != NULL ? text : "out of memory");
  if (details != NULL) puts(details);

  fossick_free(text);
  fossick_free(details);
  fossick_close(reader);
  return (int)status;
}
