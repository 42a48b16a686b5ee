
#include "core/assets/formats/gltf/buffers.h"

#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/meshopt.h"
#include "core/assets/formats/gltf/uri.h"
#include "core/assets/store/root.h"
#include "core/base/saved_error.h"
#include "core/platform/file_system.h"

/* A file that several buffers name is read once. */
static drl_result read_file(drl_gltf *gltf, const char *path, drl_gltf_buffer *buffer) {
    drl_file_status status;
    const bool exists = drl_fs_status(path, &status) && status.identity.inode != 0;
    for (uint32_t i = 0; exists && i < gltf->files.count; i++) {
        const drl_gltf_file *other = &gltf->files.items[i];
        if (drl_file_identity_equal(other->identity, status.identity)) {
            buffer->bytes = other->bytes;
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_RESERVE(&gltf->files, (size_t)gltf->files.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    if (drl_file_read(path, &buffer->owned) != DRL_OK) {
        drl_file_blame(path);
        return drl_error_code();
    }
    buffer->bytes = drl_blob_bytes(buffer->owned);
    gltf->files.items[gltf->files.count++] = (drl_gltf_file){status.identity, buffer->bytes};
    gltf->bytes_read += buffer->owned.size;
    return DRL_OK;
}

static drl_result fetch(drl_gltf *gltf, const char *uri, drl_gltf_buffer *buffer) {
    if (drl_gltf_is_data(uri)) {
        DRL_TRY(drl_gltf_data(uri, &buffer->owned));
        buffer->bytes = drl_blob_bytes(buffer->owned);
        return DRL_OK;
    }
    char path[PATH_MAX];
    DRL_TRY(drl_gltf_path(gltf, uri, path));
    /* The path is relative only for a model in memory. */
    char found[PATH_MAX];
    drl_result result = drl_root_find(gltf->assets, path, found);
    if (result == DRL_OK) {
        result = read_file(gltf, found, buffer);
    } else {
        drl_file_blame(path);
    }
    return result;
}

static drl_result read_buffer(drl_gltf *gltf, uint32_t index, const drl_json_value *buffer,
                              drl_bytes *bytes) {
    /* Check the cache first: even validating a data URI takes time in proportion to its length. */
    if (index < gltf->buffers.count && gltf->buffers.items[index].checked.data) {
        *bytes = gltf->buffers.items[index].checked;
        return DRL_OK;
    }
    const char *uri = NULL;
    uint32_t length = 0;
    DRL_TRY(drl_gltf_text(buffer, "uri", &uri));
    DRL_TRY(drl_gltf_required_number(buffer, "byteLength", &length));
    if (!uri && (index != 0 || !gltf->binary_chunk.data)) {
        return drl_fail(DRL_ERROR_FORMAT, "it has no uri, and there is no binary chunk for it");
    }
    if (!DRL_ARRAY_EXTEND(&gltf->buffers, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    if (uri) {
        DRL_TRY(fetch(gltf, uri, &gltf->buffers.items[index]));
    }
    *bytes = uri ? gltf->buffers.items[index].bytes : gltf->binary_chunk;
    if (bytes->size < length) {
        return drl_fail(DRL_ERROR_FORMAT, "%.200s is cut short: it has %zu bytes of %u",
                        uri && !drl_gltf_is_data(uri) ? uri : "its data", bytes->size, length);
    }
    bytes->size = length;
    gltf->buffers.items[index].checked = *bytes;
    return DRL_OK;
}

/* `view` has a buffer, a byteLength and perhaps a byteOffset. */
static drl_result read_range(drl_gltf *gltf, const drl_json_value *view, drl_bytes *bytes) {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    const drl_json_value *buffer = NULL;
    DRL_TRY(drl_gltf_required_number(view, "buffer", &index));
    DRL_TRY(drl_gltf_number(view, "byteOffset", &offset));
    DRL_TRY(drl_gltf_required_number(view, "byteLength", &length));
    DRL_TRY(drl_gltf_element(gltf, "buffers", index, &buffer));
    DRL_TRY(drl_gltf_within(read_buffer(gltf, index, buffer, bytes), "buffers", index));
    if ((uint64_t)offset + length > bytes->size) {
        return drl_fail(DRL_ERROR_FORMAT, "%u bytes from %u pass the end of a buffer of %zu",
                        length, offset, bytes->size);
    }
    *bytes = (drl_bytes){bytes->data + offset, length};
    return DRL_OK;
}

static drl_result unpack(drl_gltf *gltf, const drl_json_value *view,
                         const drl_json_value *extension, drl_bytes *bytes) {
    uint32_t length = 0;
    drl_bytes packed = {0};
    DRL_TRY(drl_gltf_required_number(view, "byteLength", &length));
    DRL_TRY(read_range(gltf, extension, &packed));
    return drl_gltf_meshopt_decode(gltf, extension, packed, length, bytes);
}

/* The view's own buffer is the fallback. It is read only if the packed data is too new to decode,
 * and is most often a placeholder with no data. */
static drl_result read_packed(drl_gltf *gltf, const drl_json_value *view,
                              const drl_json_value *extension, drl_bytes *bytes) {
    drl_saved_error earlier;
    drl_saved_error refusal;
    drl_error_save(&earlier);
    const drl_result result = drl_gltf_under(unpack(gltf, view, extension, bytes), extension->key);
    if (result != DRL_ERROR_UNSUPPORTED) {
        return result;
    }
    drl_error_save(&refusal);
    const drl_result fallback = drl_error_restore_if_ok(&earlier, read_range(gltf, view, bytes));
    return fallback == DRL_OK || fallback == DRL_ERROR_MEMORY ? fallback
                                                              : drl_error_restore(&refusal);
}

static drl_result read_view(drl_gltf *gltf, uint32_t index, const drl_json_value *view,
                            drl_bytes *bytes, uint32_t *stride) {
    const drl_json_value *extension = drl_gltf_extension(view, "EXT_meshopt_compression");
    extension = extension ? extension : drl_gltf_extension(view, "KHR_meshopt_compression");
    DRL_TRY(drl_gltf_number(view, "byteStride", stride));
    if (!extension) {
        return read_range(gltf, view, bytes);
    }
    if (!DRL_ARRAY_EXTEND(&gltf->unpacked_views, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_bytes *cached = &gltf->unpacked_views.items[index];
    if (!cached->data) {
        DRL_TRY(read_packed(gltf, view, extension, cached));
    }
    *bytes = *cached;
    return DRL_OK;
}

drl_result drl_gltf_view(drl_gltf *gltf, uint32_t index, drl_bytes *bytes, uint32_t *stride) {
    const drl_json_value *view = NULL;
    *stride = 0;
    DRL_TRY(drl_gltf_element(gltf, "bufferViews", index, &view));
    return drl_gltf_within(read_view(gltf, index, view, bytes, stride), "bufferViews", index);
}

void drl_gltf_buffers_free(drl_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->buffers.count; i++) {
        drl_free(gltf->buffers.items[i].owned.data);
    }
    DRL_ARRAY_FREE(&gltf->buffers);
    DRL_ARRAY_FREE(&gltf->files);
    DRL_ARRAY_FREE(&gltf->unpacked_views);
}
