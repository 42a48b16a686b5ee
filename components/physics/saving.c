#include "components/physics/saving.h"

#include "components/physics/faults.h"
#include "components/physics/lifetime.h"
#include "core/base/try.h"
#include "core/ecs/pool.h"
#include "core/ecs/types.h"
#include "core/scene/sections.h"

#include <stdlib.h>

typedef struct physics_settings {
    vec3s gravity;
    uint32_t substeps;
} physics_settings;

static const drl_field settings_fields[] = {
    DRL_FIELD_AS(physics_settings, gravity, DRL_AS_VECTOR),
    DRL_FIELD(physics_settings, substeps),
    {0},
};

static const physics_settings default_settings = {.gravity.y = -9.81f, .substeps = 1};

static drl_result save_settings(const drl_section_save *save, void *value) {
    const drl_physics *physics = drl_physics_find(save->world);
    *(physics_settings *)value =
        physics ? (physics_settings){drl_dvec_round(physics->gravity), physics->min_substeps}
                : default_settings;
    return DRL_OK;
}

static drl_result check_settings(const drl_section_load *load, const void *value) {
    const physics_settings *settings = value;
    if (settings->substeps < 1 || settings->substeps > DRL_MAX_SUBSTEPS) {
        return drl_fail(DRL_ERROR_ARGUMENT, "substeps must be from 1 to %d", DRL_MAX_SUBSTEPS);
    }
    DRL_TRY(drl_gravity_check(settings->gravity));
    return drl_physics_require(load->world, "load physics settings") ? DRL_OK : drl_error_code();
}

static bool are_both_gone(const drl_world *world, const drl_collision *pair) {
    return !drl_is_alive(world, pair->entity) && !drl_is_alive(world, pair->other);
}

/* A resumed game must not get end events for the collisions of the game that it replaces. */
static void drop_touches_of_destroyed_pairs(drl_physics *physics) {
    for (uint32_t i = 1; i < physics->touches.pool.slots.count; i++) {
        drl_touch *touch = &physics->touches.pool.items[i];
        touch->is_reported &= !are_both_gone(physics->world, &touch->event);
    }
}

static void apply_settings(const drl_section_load *load, const void *value) {
    const physics_settings *settings = value;
    drl_physics *physics = drl_physics_find(load->world);
    drl_physics_change_gravity(physics, settings->gravity);
    physics->min_substeps = settings->substeps;
    if (load->resumes) {
        drop_touches_of_destroyed_pairs(physics);
    }
}

static const drl_section settings_section = {
    .name = "drl_physics",
    .scope = DRL_SECTION_SETTINGS,
    .fields = settings_fields,
    .size = sizeof(physics_settings),
    .defaults = &default_settings,
    .save = save_settings,
    .prepare = check_settings,
    .apply = apply_settings,
};

/* Two entities whose collision has begun and not ended. An entity that is dead, or is not in the
 * file, is saved as none; the next step then ends the collision. */
typedef struct touching_pair {
    drl_entity entity;
    drl_entity other;
    bool is_trigger;
} touching_pair;

typedef struct saved_contacts {
    touching_pair *touching;
    uint32_t touching_count;
    drl_kinematic_start *moved;
    uint32_t moved_count;
} saved_contacts;

static const drl_field pair_fields[] = {
    DRL_FIELD(touching_pair, entity),
    DRL_FIELD(touching_pair, other),
    DRL_FIELD(touching_pair, is_trigger),
    {0},
};

static_assert(sizeof(drl_dvec) == 3 * sizeof(double) && sizeof(drl_dquat) == 4 * sizeof(double),
              "a pose is saved as two arrays of doubles");

#define DOUBLES_FIELD(member, length)                                                              \
    {                                                                                              \
        .name = #member, .kind = DRL_FIELD_FLOAT, .shape = DRL_SHAPE_ARRAY,                        \
        .offset = offsetof(drl_kinematic_start, pose.member), .size = sizeof(double),              \
        .count = (length)                                                                          \
    }

static const drl_field start_fields[] = {
    DRL_FIELD(drl_kinematic_start, entity),
    DOUBLES_FIELD(position, 3),
    DOUBLES_FIELD(rotation, 4),
    DRL_FIELD(drl_kinematic_start, time),
    {0},
};

static const drl_field contacts_fields[] = {
    DRL_FIELD_LIST(saved_contacts, touching, touching_count, DRL_AS_STRUCT(pair_fields)),
    DRL_FIELD_LIST(saved_contacts, moved, moved_count, DRL_AS_STRUCT(start_fields)),
    {0},
};

static int compare_events(const void *first, const void *second) {
    return drl_collisions_compare(first, second);
}

static drl_result save_touches(const drl_section_save *save, const drl_touches *touches,
                               saved_contacts *contacts) {
    const uint32_t most = touches->pool.slots.live_count;
    drl_collision *reported = DRL_ARENA_NEW(save->arena, drl_collision, most);
    contacts->touching = DRL_ARENA_NEW(save->arena, touching_pair, most);
    if (!reported || !contacts->touching) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 1; i < touches->pool.slots.count; i++) {
        if (touches->pool.items[i].is_reported) {
            reported[count++] = touches->pool.items[i].event;
        }
    }
    qsort(reported, count, sizeof(*reported), compare_events);
    for (const drl_collision *event = reported; event < reported + count; event++) {
        const touching_pair pair = {drl_section_entity(save, event->entity),
                                    drl_section_entity(save, event->other), event->is_trigger};
        if (!drl_entity_is_none(pair.entity) || !drl_entity_is_none(pair.other) ||
            (save->is_whole_world && are_both_gone(save->world, event))) {
            contacts->touching[contacts->touching_count++] = pair;
        }
    }
    return DRL_OK;
}

static void save_move(const drl_section_save *save, drl_kinematic_start start,
                      saved_contacts *contacts) {
    start.entity = drl_section_entity(save, start.entity);
    drl_placement now;
    if (drl_has(save->world, start.entity, drl_body) &&
        !drl_placement_read(save->world, start.entity, &now) &&
        !drl_dpose_equal(&now.pose, &start.pose)) {
        contacts->moved[contacts->moved_count++] = start;
    }
}

static drl_result save_moves(const drl_section_save *save, const drl_physics *physics,
                             saved_contacts *contacts) {
    contacts->moved = DRL_ARENA_NEW(save->arena, drl_kinematic_start,
                                    physics->mover_count + physics->loaded_starts.count);
    if (!contacts->moved) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t index = 1; index < physics->watch.records.count; index++) {
        const drl_mover *mover = physics->watch.records.items[index].mover;
        if (drl_mover_is_kinematic(mover)) {
            save_move(save,
                      (drl_kinematic_start){mover->entity, mover->origin,
                                            physics->sampled_time - mover->trip.seconds_left},
                      contacts);
        }
    }
    for (uint32_t i = 0; i < physics->loaded_starts.count; i++) {
        save_move(save, physics->loaded_starts.items[i], contacts);
    }
    return DRL_OK;
}

static drl_result save_contacts(const drl_section_save *save, void *value) {
    const drl_physics *physics = drl_physics_find(save->world);
    if (!physics) {
        return DRL_OK;
    }
    DRL_TRY(save_touches(save, &physics->touches, value));
    return save_moves(save, physics, value);
}

static bool is_valid_pose(const drl_dpose *pose) {
    const double length = hypot(drl_dvec_length(pose->rotation.axis), pose->rotation.w);
    return drl_dvec_is_within(pose->position, 2 * DRL_MAX_COORDINATE) &&
           drl_is_between(length, 0.8, 1.25);
}

static drl_result prepare_contacts(const drl_section_load *load, const void *value) {
    const saved_contacts *contacts = value;
    drl_physics *physics = drl_physics_require(load->world, "load contacts");
    if (!physics) {
        return drl_error_code();
    }
    for (uint32_t i = 0; i < contacts->moved_count; i++) {
        if (!is_valid_pose(&contacts->moved[i].pose)) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "a moved body needs a position within 1e6 and a unit quaternion");
        }
    }
    const size_t start_count = (size_t)physics->loaded_starts.count + contacts->moved_count;
    return DRL_ARRAY_RESERVE(&physics->loaded_starts, start_count) &&
                   drl_touches_reserve(&physics->touches, contacts->touching_count)
               ? DRL_OK
               : DRL_ERROR_MEMORY;
}

static void apply_contacts(const drl_section_load *load, const void *value) {
    const saved_contacts *contacts = value;
    drl_physics *physics = drl_physics_find(load->world);
    for (uint32_t i = 0; i < contacts->touching_count; i++) {
        const touching_pair pair = contacts->touching[i];
        /* The simulation lists each pair with the lower entity index first. */
        const bool is_reversed =
            !drl_entity_is_none(pair.other) && pair.other.index < pair.entity.index;
        drl_touches_restore(&physics->touches,
                            &(drl_collision){.entity = is_reversed ? pair.other : pair.entity,
                                             .other = is_reversed ? pair.entity : pair.other,
                                             .is_trigger = pair.is_trigger});
    }
    for (uint32_t i = 0; i < contacts->moved_count; i++) {
        physics->loaded_starts.items[physics->loaded_starts.count++] = contacts->moved[i];
    }
}

static const drl_section contacts_section = {
    .name = "drl_contacts",
    .scope = DRL_SECTION_ENTITIES,
    .fields = contacts_fields,
    .size = sizeof(saved_contacts),
    .save = save_contacts,
    .prepare = prepare_contacts,
    .apply = apply_contacts,
};

drl_result drl_physics_add_sections(drl_world *world) {
    DRL_TRY(drl_section_add(world, &settings_section));
    return drl_section_add(world, &contacts_section);
}
