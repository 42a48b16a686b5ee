/* Reads the .drlshader files that drawlane-shader writes.
 *
 * Numbers are little-endian uint32_t. A blob is its size and its bytes, padded to a multiple of
 * four. A text is a blob that ends with a zero byte. An empty blob stands for a missing stage.
 *
 *     header        "DRLSHADR", the version, and the CRC-32 of the rest of the file
 *     name          text
 *     layout        textures, outputs, integer_outputs, uniform_size, reads_pass_color,
 *                   stages_reading_time and reads_texture_arrays; then is_used, type and format
 *                   for each input and each storage image
 *     stages        for each drl_stage: a blob of SPIR-V and a text of GLSL
 *     translations  their count; then for each a text for the language, the stage, and a blob */
#ifndef DRL_ASSETS_FORMATS_SHADER_FILE_H
#define DRL_ASSETS_FORMATS_SHADER_FILE_H

#include "core/base/byte_span.h"

#include <drawlane/shader.h>

#define DRL_SHADER_FILE_MAGIC "DRLSHADR"

enum {
    DRL_SHADER_FILE_VERSION = 1,
    DRL_SHADER_HEADER_SIZE = 16,
};

typedef struct drl_shader_file {
    drl_blob bytes; /* a copy of the file */
    drl_translation *translations;
    drl_program_code code; /* points into the two above. Its revision is a hash of the file. */
} drl_shader_file;

/* On failure, `file` is left with nothing to free. */
drl_result drl_shader_file_read(drl_bytes bytes, drl_shader_file *file);
void drl_shader_file_free(drl_shader_file *file);

#endif
