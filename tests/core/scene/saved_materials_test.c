#include "tests/core/scene/saving.h"

#include "core/assets/material/maps.h"

SAVING_SUITE(saved_materials);

static const drl_material_desc *round_trip(const drl_material_desc *desc) {
    const drl_entity entity = test_named(saved.world, "holder", DRL_NO_ENTITY);
    drl_set(saved.world, entity, holder, .material = drl_material_create(saved.assets, desc));
    test_round_trip(NULL);
    return drl_material_get(
        loaded.assets, drl_get(loaded.world, drl_find(loaded.world, "holder"), holder)->material);
}

Test(saved_materials, every_extension_comes_back) {
    drl_material_desc desc = drl_material_defaults();
    float *const numbers[] = {&desc.ior,
                              &desc.specular,
                              &desc.specular_color.g,
                              &desc.clearcoat,
                              &desc.clearcoat_roughness,
                              &desc.clearcoat_normal_strength,
                              &desc.sheen_color.b,
                              &desc.sheen_roughness,
                              &desc.transmission,
                              &desc.thickness,
                              &desc.attenuation_color.r,
                              &desc.attenuation_distance,
                              &desc.dispersion,
                              &desc.iridescence,
                              &desc.iridescence_ior,
                              &desc.iridescence_thickness,
                              &desc.iridescence_thickness_min,
                              &desc.anisotropy,
                              &desc.anisotropy_rotation};
    for (size_t i = 0; i < DRL_COUNT_OF(numbers); i++) {
        *numbers[i] = (float)(i + 1) / 21;
    }
    for (drl_map_role role = DRL_CORE_MAP_COUNT; role < DRL_MAP_COUNT; role++) {
        drl_map *map = drl_map_to_edit(&desc, role);
        map->texture =
            drl_texture_create(saved.assets, &(drl_texture_desc){.width = role, .height = 1});
        map->offset.y = (float)role;
    }
    desc.uses_specular = false;
    desc.is_specular_glossiness = true;
    const drl_material_desc *back = round_trip(&desc);
    cr_assert(!back->uses_specular && back->is_specular_glossiness);
    for (size_t i = 0; i < DRL_COUNT_OF(numbers); i++) {
        const ptrdiff_t offset = (const char *)numbers[i] - (const char *)&desc;
        assert_floats((const char *)back + offset, *numbers[i]);
    }
    for (drl_map_role role = DRL_CORE_MAP_COUNT; role < DRL_MAP_COUNT; role++) {
        const drl_map *map = drl_map_of(back, role);
        cr_assert_eq(drl_texture_get(loaded.assets, map->texture)->levels[0].width, role);
        cr_assert_eq(map->offset.y, (float)role);
    }
}

static void assert_no_extension_is_saved(void) {
    const char *const words[] = {"ior",          "specular",  "clearcoat", "sheen",
                                 "transmission", "thickness", "anisotropy"};
    for (size_t i = 0; i < DRL_COUNT_OF(words); i++) {
        cr_assert_not(test_file_has("first.json", words[i]), "%s", words[i]);
    }
    cr_assert(test_file_has("first.json", "roughness"));
}

Test(saved_materials, the_defaults_save_no_extension) {
    const drl_material_desc desc = drl_material_defaults();
    round_trip(&desc);
    assert_no_extension_is_saved();
}

Test(saved_materials, zeros_save_no_extension) {
    round_trip(&(drl_material_desc){.roughness = 0.5f});
    assert_no_extension_is_saved();
}
