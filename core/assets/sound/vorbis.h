/* The only code that calls stb_vorbis. */
#ifndef DRL_ASSETS_SOUND_VORBIS_H
#define DRL_ASSETS_SOUND_VORBIS_H

#include "core/assets/file.h"

/* One block, for drl_free. It allocates nothing more. */
typedef struct drl_vorbis drl_vorbis;

/* For a file that has passed drl_ogg_check, and lasts while it is read. NULL on failure. */
drl_vorbis *drl_vorbis_open(drl_bytes file);

uint32_t drl_vorbis_channels(const drl_vorbis *vorbis);
uint32_t drl_vorbis_rate(const drl_vorbis *vorbis);

/* Gives fewer frames than were asked for only at the end. */
uint32_t drl_vorbis_read(drl_vorbis *vorbis, float *samples, uint32_t frame_count);

/* For a stream of one or two channels. */
void drl_vorbis_seek(drl_vorbis *vorbis, uint32_t frame);

#endif
