#include "core/assets/shader/material_shader.h"

/* The numbers are those of the SPIR-V specification. */
enum {
    HEADER_WORDS = 5,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71,
    DECORATION_BUILT_IN = 11,
    BUILT_IN_VERTEX_INDEX = 42,
    STORAGE_INPUT = 1,
};

/* The input variables that a vertex stage has declared so far, by their ids. */
typedef struct stage_inputs {
    uint32_t vertex_index;
    uint32_t others[32]; /* the streams, drl_item and the instance's index */
    uint32_t other_count;
} stage_inputs;

/* `words` has at least the first four words of an instruction. */
static void note_declaration(stage_inputs *inputs, uint32_t opcode, const uint32_t *words) {
    if (opcode == OP_DECORATE && words[2] == DECORATION_BUILT_IN &&
        words[3] == BUILT_IN_VERTEX_INDEX) {
        inputs->vertex_index = words[1];
    }
    if (opcode == OP_VARIABLE && words[3] == STORAGE_INPUT && words[2] != inputs->vertex_index &&
        inputs->other_count < DRL_COUNT_OF(inputs->others)) {
        inputs->others[inputs->other_count++] = words[2];
    }
}

static bool is_other_input(const stage_inputs *inputs, uint32_t id) {
    for (uint32_t i = 0; i < inputs->other_count; i++) {
        if (inputs->others[i] == id) {
            return true;
        }
    }
    return false;
}

/* A full-screen shader places its vertices by their index alone. With no stream and no instance to
 * go by, it draws the same wherever the drawable is. */
static bool reads_only_vertex_index(const drl_stage_code *stage) {
    const size_t count = stage->spirv ? stage->spirv_size / sizeof(uint32_t) : 0;
    stage_inputs inputs = {0};
    bool reads_index = false;
    for (size_t position = HEADER_WORDS; position < count;) {
        const uint32_t *words = &stage->spirv[position];
        const uint32_t opcode = words[0] & 0xFFFF;
        const uint32_t length = words[0] >> 16;
        if (length == 0 || length > count - position) {
            return false;
        }
        position += length;
        if (length < 4) {
            continue;
        }
        note_declaration(&inputs, opcode, words);
        if (opcode == OP_LOAD || opcode == OP_ACCESS_CHAIN) {
            if (is_other_input(&inputs, words[3])) {
                return false;
            }
            reads_index = reads_index || words[3] == inputs.vertex_index;
        }
    }
    return reads_index;
}

const char *drl_material_shader_fault(const drl_program_code *code) {
    const drl_stage_code *compute = &code->stages[DRL_STAGE_COMPUTE];
    const drl_stage_code *vertex = &code->stages[DRL_STAGE_VERTEX];
    if ((compute->spirv || compute->glsl) && !vertex->spirv && !vertex->glsl) {
        return "is a compute shader: give it to drl_graph_pass, or build it on material.glsl";
    }
    if (code->layout.reads_texture_arrays) {
        return "has `#pragma textures arrays`, which is only for a pathway's own shader";
    }
    if (reads_only_vertex_index(vertex)) {
        return "is a full-screen shader: give it to drl_effect_add, or build it on material.glsl";
    }
    return NULL;
}
