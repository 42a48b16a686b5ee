/* Two worlds with physics on two threads, each with systems that query and steer side by side. It
 * is a program of its own, so that ThreadSanitizer can run it. */
#include <drawlane/ecs.h>
#include <drawlane/physics.h>

#include <pthread.h>
#include <stdio.h>

typedef struct probe {
    float distance;
} probe;

typedef struct tally {
    uint32_t count;
} tally;

DRL_COMPONENT_DEFINE(probe);
DRL_COMPONENT_DEFINE(tally);

static void look_down(drl_span *span, const drl_tick *tick) {
    probe *probes = drl_write(span, probe);
    for (uint32_t i = 0; i < span->count; i++) {
        const float x = (float)(drl_span_entity(span, i).index % 40) / 10;
        drl_ray_hit hit;
        drl_ray_cast(tick->world, (drl_ray){drl_vec3(x, 30, 0), drl_vec3(0, -1, 0)}, 50, NULL,
                     &hit);
        probes[i].distance += hit.distance;
    }
}

static void count_near(drl_span *span, const drl_tick *tick) {
    drl_write(span, tally)->count +=
        drl_overlap_sphere(tick->world, (drl_sphere){.radius = 3}, NULL, NULL, 0);
}

static void steer(drl_span *span, const drl_tick *tick) {
    drl_write(span, drl_character)->walk_velocity.x = (float)tick->time;
}

static void add_systems(drl_world *world) {
    drl_system_desc desc = {.writes = DRL_TYPES(probe),
                            .also_reads = DRL_TYPES(drl_transform, drl_body, drl_collider),
                            .is_split = true,
                            .run = look_down};
    drl_system_add(world, &desc);
    desc.writes = (drl_types)DRL_TYPES(tally);
    desc.is_split = false;
    desc.run = count_near;
    drl_system_add(world, &desc);
    drl_system_add(world, &(drl_system_desc){.writes = DRL_TYPES(drl_character), .run = steer});
}

/* Stores a sum of all that the systems saw, or leaves 0 on failure. */
static void *play(void *result) {
    drl_world *world = drl_world_create();
    drl_result status = drl_physics_start(world, NULL, NULL);
    drl_world_set_threads(world, 3);
    drl_set(world, drl_create(world), drl_collider, .shape = DRL_COLLIDER_BOX,
            .size = drl_vec3(99, 1, 99));
    const drl_entity hero = drl_create(world);
    drl_set(world, hero, drl_transform, .position = drl_vec3(-2, 1, 0));
    drl_add(world, hero, drl_character);
    drl_add(world, hero, tally);
    for (int i = 0; i < 20; i++) {
        const drl_entity thing = drl_create(world);
        drl_set(world, thing, drl_transform,
                .position = drl_vec3(0.2f * (float)i, 1 + (float)i, 0));
        drl_set(world, thing, drl_collider, .shape = (drl_collider_shape)(i % 3));
        drl_add(world, thing, drl_body);
    }
    drl_entity probes[200];
    drl_create_many(world, DRL_COUNT_OF(probes), &(drl_value)DRL_VALUE_DEFAULT(probe), 1, probes);
    add_systems(world);
    for (int i = 0; i < 90 && status == DRL_OK; i++) {
        status = drl_world_advance(world, 1.0 / 60);
    }
    double sum = drl_get(world, hero, tally)->count;
    for (size_t i = 0; i < DRL_COUNT_OF(probes); i++) {
        sum += (double)drl_get(world, probes[i], probe)->distance;
    }
    *(double *)result = status == DRL_OK ? sum : 0;
    drl_world_destroy(world);
    return NULL;
}

int main(void) {
    double sums[2] = {0};
    pthread_t thread;
    if (pthread_create(&thread, NULL, play, &sums[0]) != 0) {
        return 1;
    }
    play(&sums[1]);
    pthread_join(thread, NULL);
    if (sums[0] == 0 || sums[0] != sums[1]) {
        fprintf(stderr, "threads: two worlds with physics gave %g and %g\n", sums[0], sums[1]);
        return 1;
    }
    puts("threads: two worlds with physics agree");
    return 0;
}
