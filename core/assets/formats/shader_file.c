#include "core/assets/formats/shader_file.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/crc32.h"
#include "core/base/try.h"

#include <drawlane/memory.h>

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_SIZE = 20,
    MAX_TRANSLATIONS = 256,
};

/* After the first fault, every read gives zero or nothing. */
typedef struct reader {
    drl_bytes rest;
    const char *fault;
} reader;

static void require(reader *self, bool condition, const char *fault) {
    if (!condition && !self->fault) {
        self->fault = fault;
        self->rest.size = 0;
    }
}

static uint32_t read_number(reader *self) {
    require(self, self->rest.size >= sizeof(uint32_t), "it ends too early");
    const uint32_t number = self->fault ? 0 : drl_little_32(self->rest.data);
    self->rest = drl_bytes_from(self->rest, sizeof(uint32_t));
    return number;
}

static uint32_t read_up_to(reader *self, uint32_t largest, const char *fault) {
    const uint32_t number = read_number(self);
    require(self, number <= largest, fault);
    return self->fault ? 0 : number;
}

/* `data` is NULL for an empty blob. */
static drl_bytes read_blob(reader *self) {
    const size_t size = read_number(self);
    const size_t padding = (4 - size % 4) % 4;
    require(self, size <= self->rest.size && padding <= self->rest.size - size,
            "it ends too early");
    if (self->fault || size == 0) {
        return (drl_bytes){0};
    }
    const drl_bytes blob = {self->rest.data, size};
    self->rest = drl_bytes_from(self->rest, size + padding);
    return blob;
}

/* NULL for an empty blob. */
static const char *read_text(reader *self) {
    const drl_bytes blob = read_blob(self);
    require(self, !blob.data || blob.data[blob.size - 1] == 0, "a text has no terminator");
    return self->fault ? NULL : (const char *)blob.data;
}

static void read_image_slots(reader *self, drl_image_slot *slots, uint32_t count) {
    const char *fault = "its layout has an unknown kind of image";
    for (uint32_t i = 0; i < count; i++) {
        slots[i].is_used = read_up_to(self, 1, fault) != 0;
        slots[i].type = (drl_image_type)read_up_to(self, DRL_IMAGE_SAMPLES, fault);
        slots[i].format = (drl_format)read_up_to(self, DRL_FORMAT_R32UI, fault);
    }
}

static void read_layout(reader *self, drl_program_layout *layout) {
    layout->is_known = true;
    layout->textures = read_number(self);
    layout->outputs = read_number(self);
    layout->integer_outputs = read_number(self);
    layout->uniform_size = read_number(self);
    layout->reads_pass_color = read_number(self) != 0;
    layout->stages_reading_time = read_number(self);
    layout->reads_texture_arrays = read_number(self) != 0;
    read_image_slots(self, layout->inputs, DRL_PASS_INPUTS);
    read_image_slots(self, layout->storage_images, DRL_PASS_STORAGE_IMAGES);
}

static bool is_spirv(drl_bytes bytes) {
    return bytes.size >= SPIRV_HEADER_SIZE && bytes.size % sizeof(uint32_t) == 0 &&
           drl_little_32(bytes.data) == SPIRV_MAGIC;
}

static void read_stages(reader *self, drl_stage_code stages[DRL_STAGE_COUNT]) {
    for (drl_stage stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        const drl_bytes spirv = read_blob(self);
        const char *glsl = read_text(self);
        require(self, !spirv.data == !glsl, "a stage lacks its SPIR-V or its GLSL");
        require(self, !spirv.data || is_spirv(spirv), "a stage's SPIR-V is not SPIR-V");
        require(self,
                !glsl || (strncmp(glsl, "#version", strlen("#version")) == 0 && strchr(glsl, '\n')),
                "a stage's GLSL does not start with a #version line");
        stages[stage] = (drl_stage_code){(const void *)spirv.data, spirv.size, glsl};
    }
    require(self, stages[DRL_STAGE_VERTEX].glsl || stages[DRL_STAGE_COMPUTE].glsl,
            "it has neither a vertex nor a compute stage");
}

static void read_translation(reader *self, drl_translation *translation) {
    translation->language = read_text(self);
    translation->stage =
        (drl_stage)read_up_to(self, DRL_STAGE_COMPUTE, "a translation's stage is unknown");
    const drl_bytes code = read_blob(self);
    translation->bytes = code.data;
    translation->size = code.size;
    require(self, translation->language && code.data,
            "a translation lacks its language or its code");
}

static drl_result read_body(drl_shader_file *file) {
    reader self = {drl_bytes_from(drl_blob_bytes(file->bytes), DRL_SHADER_HEADER_SIZE), NULL};
    drl_program_code *code = &file->code;
    code->name = read_text(&self);
    require(&self, code->name && *code->name, "it has no name");
    read_layout(&self, &code->layout);
    read_stages(&self, code->stages);
    code->translation_count = read_up_to(&self, MAX_TRANSLATIONS, "it has too many translations");
    file->translations = drl_allocate(code->translation_count, sizeof(drl_translation));
    if (!file->translations) {
        return DRL_ERROR_MEMORY;
    }
    code->translations = file->translations;
    for (uint32_t i = 0; i < code->translation_count; i++) {
        read_translation(&self, &file->translations[i]);
    }
    require(&self, self.rest.size == 0, "it has bytes after its end");
    return self.fault ? drl_fail(DRL_ERROR_FORMAT, "%s", self.fault) : DRL_OK;
}

static drl_result check_header(drl_bytes bytes, uint32_t *checksum) {
    if (bytes.size < DRL_SHADER_HEADER_SIZE ||
        !drl_bytes_start_with(bytes, DRL_SHADER_FILE_MAGIC)) {
        return drl_fail(DRL_ERROR_FORMAT, "it is not a compiled shader: make one with "
                                          "`drawlane-shader NAME.glsl -o NAME.drlshader`");
    }
    reader header = {drl_bytes_from(bytes, strlen(DRL_SHADER_FILE_MAGIC)), NULL};
    const uint32_t version = read_number(&header);
    if (version != DRL_SHADER_FILE_VERSION) {
        return drl_fail(
            DRL_ERROR_UNSUPPORTED,
            "it is of version %u, and not %d: compile it with this release's drawlane-shader",
            version, DRL_SHADER_FILE_VERSION);
    }
    *checksum = read_number(&header);
    drl_crc_table table;
    drl_crc_table_fill(&table);
    if (*checksum != drl_crc32(&table, header.rest)) {
        return drl_fail(DRL_ERROR_FORMAT, "it is damaged or cut short: its checksum is wrong");
    }
    return DRL_OK;
}

drl_result drl_shader_file_read(drl_bytes bytes, drl_shader_file *file) {
    *file = (drl_shader_file){0};
    uint32_t checksum = 0;
    DRL_TRY(check_header(bytes, &checksum));
    file->bytes = (drl_blob){drl_allocate(bytes.size, 1), bytes.size};
    if (!file->bytes.data) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(file->bytes.data, bytes.data, bytes.size);
    /* Program caches compare addresses and revisions. With a revision that follows from the bytes,
     * other code at a reused address is never taken for the old. */
    file->code.revision = (uint64_t)bytes.size << 32 | checksum;
    const drl_result result = read_body(file);
    if (result != DRL_OK) {
        drl_shader_file_free(file);
    }
    return result;
}

void drl_shader_file_free(drl_shader_file *file) {
    drl_free(file->bytes.data);
    drl_free(file->translations);
    *file = (drl_shader_file){0};
}
