/* A world's systems, and the order in which they run. */
#ifndef DRL_ECS_SCHEDULE_H
#define DRL_ECS_SCHEDULE_H

#include "core/base/array.h"
#include "core/base/jobs.h"

#include <drawlane/system.h>

#include <stdatomic.h>

enum {
    DRL_PHASE_COUNT = DRL_PHASE_LATE_UPDATE + 1
};

typedef struct drl_system_state {
    drl_system handle;
    char *name;
    drl_system_desc desc;
    drl_query *query; /* NULL if the system has no query */
    DRL_ARRAY(drl_system) predecessors;
    uint64_t visit; /* the last depth-first search that reached this system */
    bool is_disabled;
    bool is_removed;  /* the system is freed when the plans are next rebuilt */
    bool has_started; /* for start-up systems */
    bool begins_stage;
    bool moves_nothing; /* see drl_system_set_moves_nothing */
    atomic_bool has_logged_refusal;
} drl_system_state;

typedef DRL_ARRAY(drl_system_state *) drl_system_list;

typedef struct drl_schedule {
    drl_system_list systems; /* in the order of adding, and so of their ids */
    drl_system_list plans[DRL_PHASE_COUNT];
    bool needs_plans;
    uint64_t last_id;
    uint64_t last_visit;
    drl_jobs *jobs;         /* from drl_world_set_threads; NULL for one thread */
    drl_jobs *default_jobs; /* until that call, for the library's own loops: see threads.h */
    bool has_thread_count;  /* that call was made, or `default_jobs` has been tried */
    /* Called before a system that is not exclusive runs, while nothing else does; may be NULL.
     * Physics brings its copy of the colliders up to date here. */
    void (*prepare_system)(drl_world *world, const drl_system_desc *system);
    DRL_ARRAY(struct drl_task) tasks; /* kept between stages, to reuse their memory */
} drl_schedule;

/* Returns NULL for a removed or unknown system. */
drl_system_state *drl_schedule_find(const drl_schedule *schedule, drl_system system);

#endif
