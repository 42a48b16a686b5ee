/* The input is a DDS or a KTX2 file. Other images go to other projects' decoders, and are left out.
 */
#include "core/assets/formats/dds.h"
#include "core/assets/formats/ktx2.h"
#include "tests/fuzz/harness.h"

#include <math.h>

/* The largest texture that a small file may unpack to is held three times, with its mipmaps. */
#define BUDGET (640 * FUZZ_MIB)

/* Decodes the first rows and the last texel of each level. */
static void check(const drl_texture_data *data) {
    for (uint32_t level = 0; level < data->level_count; level++) {
        const drl_texture_level *image = &data->levels[level];
        for (uint32_t i = 0; i < 64; i++) {
            const drl_color texel = drl_texture_texel(data, level, i % 8 * 3, i / 8 * 3);
            fuzz_require(isfinite(texel.r + texel.g + texel.b + texel.a));
        }
        drl_texture_texel(data, level, image->width - 1, image->height * data->layers - 1);
    }
}

static void run(drl_bytes input) {
    if (!drl_is_dds(input) && !drl_is_ktx2(input)) {
        return;
    }
    drl_assets *assets = drl_assets_create();
    fuzz_require(assets);
    const drl_format format = input.size % 2 ? DRL_FORMAT_RGBA8 : DRL_FORMAT_SRGBA8;
    const drl_texture texture = drl_texture_load_memory(assets, input.data, input.size, format);
    if (texture.generation) {
        check(drl_texture_get(assets, texture));
    } else {
        fuzz_check_refusal();
    }
    drl_assets_destroy(assets);
}

const fuzz_target fuzz_this = {run, BUDGET, 4096};
