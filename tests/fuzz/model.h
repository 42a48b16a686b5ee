#ifndef TESTS_FUZZ_MODEL_H
#define TESTS_FUZZ_MODEL_H

#include "tests/fuzz/harness.h"

/* Loads `file` as if it lay in the scratch folder under that name. If it is a model, this reads
 * every corner, spawns it, and plays its clips. */
void fuzz_model(const char *name, drl_bytes file);

#endif
