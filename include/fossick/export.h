#pragma once

/* Marks the only symbols that the shared library exports. */
#define FOSSICK_API __attribute__((visibility("default")))
