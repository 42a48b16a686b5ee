/* The input is an OBJ file, which may name the library "paints.mtl". */
#include "tests/fuzz/model.h"

static void run(drl_bytes input) {
    fuzz_model("model.obj", input);
}

const fuzz_target fuzz_this = {run, 4 * FUZZ_MIB, 1024};
