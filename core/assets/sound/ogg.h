/* The pages of an Ogg file. stb_vorbis checks none: a cut or damaged file just decodes short. */
#ifndef DRL_ASSETS_SOUND_OGG_H
#define DRL_ASSETS_SOUND_OGG_H

#include "core/assets/file.h"

typedef struct drl_ogg {
    size_t size; /* without any tag that follows the last page */
    uint64_t claimed_frames;
} drl_ogg;

/* Succeeds for one whole Vorbis stream. */
drl_result drl_ogg_check(drl_bytes file, drl_ogg *ogg);

#endif
