/* The input is the library of a model that uses the materials "a" to "d". */
#include "tests/fuzz/folder.h"
#include "tests/fuzz/model.h"

static void run(drl_bytes input) {
    static const char model[] = "mtllib input.mtl\n"
                                "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                "usemtl a\nf 1/1 2/1 3/1\n"
                                "usemtl b\nf 1/1 2/1 3/1\n"
                                "usemtl c\nf 1 2 3\n"
                                "usemtl d\nl 1 2\n";
    fuzz_write("input.mtl", input);
    fuzz_model("model.obj", (drl_bytes){(const uint8_t *)model, sizeof(model) - 1});
}

const fuzz_target fuzz_this = {run, 4 * FUZZ_MIB, 256};
