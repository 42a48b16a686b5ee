// Where a material's optional values lie in drl_material_vectors. It follows from the variants, so the
// compiler works it all out: pathways/packet/material_extensions.h has the layout.

#define DRL_EXTENSION_MAPS ((DRL_SECOND_VARIANT >> 9) & 4095u)
#define DRL_EXTRA_LOOKUPS ((DRL_SECOND_VARIANT >> 21) & 15u)
#define DRL_SHARES_LOOKUPS ((DRL_SECOND_VARIANT & (1u << 25)) != 0u)
#define DRL_SHARES_OCCLUSION ((DRL_SECOND_VARIANT & (1u << 26)) != 0u)

const uint DRL_ALL_FEATURES = 511u;

// For up to 16 bits. GLSL 330 has no bitCount.
uint drl_count_bits(uint bits) {
    bits -= (bits >> 1) & 0x5555u;
    bits = (bits & 0x3333u) + ((bits >> 2) & 0x3333u);
    bits = (bits + (bits >> 4)) & 0x0F0Fu;
    return (bits + (bits >> 8)) & 31u;
}

// The number of vectors that the material uses for the features in the mask `features`.
uint drl_feature_vector_count(uint features) {
    return drl_count_bits(DRL_MATERIAL_FEATURES & features & ~(DRL_GLOSSINESS | DRL_DISPERSION));
}

// material_table.glsl has its own versions of the next two.
#ifndef DRL_TEXTURE_ARRAYS
#define drl_material_vector(number) drl_material_vectors[number]

// Two rows for (u, v, 1). The first's w is 1 to use the second UVs.
mat2x4 drl_map_transform(uint lookup) {
    uint first = drl_feature_vector_count(DRL_ALL_FEATURES) + (DRL_SHARES_LOOKUPS ? 3u : 0u) + 2u * lookup;
    return mat2x4(drl_material_vectors[first], drl_material_vectors[first + 1u]);
}
#endif
