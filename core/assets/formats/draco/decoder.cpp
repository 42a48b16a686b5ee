#include "core/assets/formats/draco/decoder.h"

#include "core/base/try.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace {

// Roughly what libdraco's connectivity tables take, in bytes.
constexpr uint64_t triangle_cost = 48;
constexpr uint64_t vertex_cost = 16;

struct claimed_counts {
    uint32_t vertices = 0;
    uint32_t triangles = 0;
};

// Reads the counts that follow the header and any metadata. Bitstream 2.2 changed their coding.
bool read_counts(draco::DecoderBuffer &buffer, const draco::DracoHeader &header,
                 claimed_counts &counts) {
    const bool is_old = header.version_minor < 2;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return false;
    }
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return is_old ? buffer.Decode(&counts.triangles) && buffer.Decode(&counts.vertices)
                      : draco::DecodeVarint(&counts.triangles, &buffer) &&
                            draco::DecodeVarint(&counts.vertices, &buffer);
    }
    uint8_t traversal = 0;
    uint32_t new_vertices = 0;
    return buffer.Decode(&traversal) && (!is_old || draco::DecodeVarint(&new_vertices, &buffer)) &&
           draco::DecodeVarint(&counts.vertices, &buffer) &&
           draco::DecodeVarint(&counts.triangles, &buffer);
}

// libdraco allocates for whatever counts a stream claims, so those are checked first.
drl_result check_header(draco::DecoderBuffer buffer, const drl_draco_memory &memory) {
    draco::DracoHeader header{};
    claimed_counts counts;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        return drl_fail(DRL_ERROR_FORMAT, "its data does not start with a Draco header");
    }
    if (header.version_major != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "its data is a Draco %d.%d %s, and glTF takes meshes of version 2",
                        header.version_major, header.version_minor,
                        header.encoder_type == draco::TRIANGULAR_MESH ? "mesh" : "point cloud");
    }
    if (!read_counts(buffer, header, counts)) {
        return drl_fail(DRL_ERROR_FORMAT, "its data is damaged or cut short, within its header");
    }
    return memory.permit(counts.triangles * triangle_cost + counts.vertices * vertex_cost,
                         memory.user);
}

uint32_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

template <typename T> T *allocate(const drl_draco_memory &memory, uint64_t count) {
    return static_cast<T *>(memory.allocate(count * sizeof(T), memory.user));
}

drl_result copy_attribute(const draco::PointAttribute &source, uint32_t vertex_count,
                          const drl_draco_memory &memory, drl_draco_attribute &copy) {
    const auto stride = static_cast<size_t>(source.byte_stride());
    copy = {source.unique_id(), component_of(source.data_type()), source.num_components(),
            allocate<uint8_t>(memory, uint64_t{vertex_count} * stride)};
    if (copy.elements == nullptr) {
        return drl_error_code();
    }
    for (draco::PointIndex vertex(0); vertex < vertex_count; ++vertex) {
        const bool is_mapped =
            source.is_mapping_identity() || vertex.value() < source.indices_map_size();
        if (!is_mapped || source.mapped_index(vertex).value() >= source.size()) {
            return drl_fail(DRL_ERROR_FORMAT, "its attribute %u has no value for vertex %u",
                            copy.id, vertex.value());
        }
        source.GetMappedValue(vertex, copy.elements + vertex.value() * stride);
    }
    return DRL_OK;
}

drl_result copy_mesh(const draco::Mesh &source, const drl_draco_memory &memory,
                     drl_draco_mesh &copy) {
    if (source.num_faces() > UINT32_MAX / 3) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %u triangles, which is too many",
                        source.num_faces());
    }
    copy.vertex_count = source.num_points();
    copy.index_count = 3 * source.num_faces();
    copy.attribute_count = static_cast<uint32_t>(source.num_attributes());
    copy.indices = allocate<uint32_t>(memory, copy.index_count);
    copy.attributes = allocate<drl_draco_attribute>(memory, copy.attribute_count);
    if (copy.indices == nullptr || copy.attributes == nullptr) {
        return drl_error_code();
    }
    for (uint32_t i = 0; i < copy.index_count; i++) {
        copy.indices[i] = source.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    for (int32_t i = 0; i < source.num_attributes(); i++) {
        DRL_TRY(
            copy_attribute(*source.attribute(i), copy.vertex_count, memory, copy.attributes[i]));
    }
    return DRL_OK;
}

} // namespace

bool drl_draco_is_available() {
    return true;
}

drl_result drl_draco_decode(const uint8_t *packed, size_t size, const drl_draco_memory *memory,
                            drl_draco_mesh *mesh) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(packed), size);
        DRL_TRY(check_header(buffer, *memory));
        const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            return drl_fail(DRL_ERROR_FORMAT, "its data is damaged or cut short: %.100s",
                            decoded.status().error_msg());
        }
        return copy_mesh(*decoded.value(), *memory, *mesh);
    } catch (...) {
        // libdraco throws nothing itself: only the containers that it allocates do.
        return drl_fail(DRL_ERROR_MEMORY, "libdraco ran out of memory");
    }
}
