/* The input is a .gltf or a .glb file: the reader tells them apart by their first bytes. */
#include "tests/fuzz/model.h"

static void run(drl_bytes input) {
    fuzz_model("model.gltf", input);
}

/* Four times what a model may unpack to: it is read, copied into the store, and spawned. */
const fuzz_target fuzz_this = {run, 128 * FUZZ_MIB, 1024};
