/* Reads DirectDraw Surface files, with or without the DX10 header. */
#ifndef DRL_ASSETS_FORMATS_DDS_H
#define DRL_ASSETS_FORMATS_DDS_H

#include "core/assets/formats/stored_texture.h"

static inline bool drl_is_dds(drl_bytes file) {
    return drl_bytes_start_with(file, "DDS ");
}

/* Most DDS files do not say whether they are sRGB, and many say so wrongly. So `is_color` alone
 * decides that. */
drl_result drl_dds_read(drl_bytes file, bool is_color, drl_stored_texture *texture);

#endif
