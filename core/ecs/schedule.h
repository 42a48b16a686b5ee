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
    drl_query *query; /* NULL if it has none */
    DRL_ARRAY(drl_system) predecessors;
    uint64_t visit; /* the last walk of the predecessors that reached it */
    bool is_disabled;
    bool is_removed;  /* it is freed when the plans are next made */
    bool has_started; /* for start-up systems */
    bool begins_stage;
    atomic_bool has_logged_refusal;
} drl_system_state;

typedef DRL_ARRAY(drl_system_state *) drl_system_list;

typedef struct drl_schedule {
    drl_system_list systems; /* in the order of adding, and so of their ids */
    drl_system_list plans[DRL_PHASE_COUNT];
    bool needs_plans;
    uint64_t last_id;
    uint64_t last_visit;
    drl_jobs *jobs;
    DRL_ARRAY(struct drl_task) tasks; /* kept between stages, for their memory */
} drl_schedule;

/* NULL for one that is removed. */
drl_system_state *drl_schedule_find(const drl_schedule *schedule, drl_system system);

/* Whether `first` is `second`, or must run before it. */
bool drl_schedule_leads_to(drl_schedule *schedule, const drl_system_state *first,
                           drl_system_state *second);

/* Orders each phase and divides it into stages, if anything has changed. */
drl_result drl_schedule_plan(drl_schedule *schedule);

/* `tick` lacks only the systems' user pointers. */
drl_result drl_schedule_run(drl_world *world, drl_phase phase, const drl_tick *tick);

void drl_system_state_free(drl_system_state *system);
void drl_schedule_free(drl_schedule *schedule);

#endif
