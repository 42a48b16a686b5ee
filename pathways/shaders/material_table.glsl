// For merged_mesh.glsl: takes a material's numbers from a table, in place of the draw block.
//
// drl_item counts the frame's instances. drl_buffer1 has a word for each with its slot, and
// drl_buffer2 a word with the number of its material. The table follows those words, from
// drl_first_texel on. pathways/packet/merging/material_table.h has its layout.

DRL_FLAT_VARYING(7) vec4 drl_emission_and_cutoff;
DRL_FLAT_VARYING(8) vec4 drl_surface_factors;
DRL_FLAT_VARYING(9) uvec4 drl_map_layers; // a byte for each lookup
DRL_FLAT_VARYING(10) uint drl_row;

#ifdef DRL_VERTEX
vec4 drl_row_color;
#define drl_base_color drl_row_color

// Reads the instance's material, and returns its slot.
uint drl_read_instance() {
    uint row = drl_first_texel + drl_read(drl_buffer2, drl_item / 4u)[drl_item % 4u];
    drl_row = row;
    drl_row_color = drl_fetch(drl_buffer2, row);
    drl_emission_and_cutoff = drl_fetch(drl_buffer2, row + 1u);
    drl_surface_factors = drl_fetch(drl_buffer2, row + 2u);
    drl_map_layers = drl_read(drl_buffer2, row + 3u);
    return drl_read(drl_buffer1, drl_item / 4u)[drl_item % 4u];
}
#endif

#ifdef DRL_FRAGMENT
#define drl_emission drl_emission_and_cutoff
#define drl_cutoff drl_emission_and_cutoff.w
#define drl_metallic drl_surface_factors.x
#define drl_roughness drl_surface_factors.y
#define drl_normal_strength drl_surface_factors.z
#define drl_occlusion_strength drl_surface_factors.w

float drl_map_layer(uint lookup) {
    return float(drl_map_layers[lookup / 4u % 4u] >> (lookup % 4u * 8u) & 255u);
}

vec4 drl_material_vector(uint number) {
    return drl_fetch(drl_buffer2, drl_row + 4u + number);
}

mat2x4 drl_map_transform(uint lookup) {
    uint first = drl_row - 2u - 2u * lookup;
    return mat2x4(drl_fetch(drl_buffer2, first), drl_fetch(drl_buffer2, first + 1u));
}
#endif
