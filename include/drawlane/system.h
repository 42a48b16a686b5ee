/* Systems: functions that drl_world_advance runs, phase by phase.
 *
 * Within a phase they run in the order of adding, adjusted by `before` and `after`. Adjacent
 * systems whose declared access does not conflict form a stage, and run in parallel if the world
 * has threads. A sync point follows each stage. Stages, spans and the order of deferred changes
 * do not depend on the number of threads, so neither does the result. */
#ifndef DRAWLANE_SYSTEM_H
#define DRAWLANE_SYSTEM_H

#include <drawlane/query.h>

DRL_BEGIN_API

/* Phases run in the order start-up, input, fixed update, update, late update. */
typedef enum drl_phase {
    DRL_PHASE_UPDATE,
    DRL_PHASE_STARTUP, /* once, in the first frame after the system is added */
    DRL_PHASE_INPUT,
    DRL_PHASE_FIXED_UPDATE, /* once for each fixed step: any number of times in a frame */
    DRL_PHASE_LATE_UPDATE,
} drl_phase;

/* Zero is none. */
typedef struct drl_system {
    uint64_t id;
} drl_system;

typedef struct drl_tick {
    drl_world *world;
    void *user;     /* from the system's descriptor */
    float dt;       /* the fixed step, or the frame's seconds after scaling: 0 while paused */
    float real_dt;  /* the frame's seconds, neither scaled nor paused */
    double time;    /* the sum of this phase's dt values, including this one */
    uint64_t count; /* how many frames, or fixed steps, came before this one */
} drl_tick;

/* Called for each span. A system with no query is called once, with a span of no entities. */
typedef void drl_system_function(drl_span *span, const drl_tick *tick);

typedef struct drl_system_desc {
    const char *name; /* for messages; copied */
    drl_system_function *run;
    void *user;
    drl_phase phase;
    drl_system before; /* systems of the same phase; drl_system_order adds more */
    drl_system after;

    /* The system's query, as in drl_query_desc. */
    drl_types reads;
    drl_types writes;
    drl_types optional;
    drl_types with;
    drl_types without;
    drl_types added;
    drl_types changed;
    drl_types removed;

    /* Types that the system reads or writes outside its spans: in singletons, other entities or
     * other queries. Access to an undeclared type is logged, and fails the frame. Deferred changes
     * need not be declared. */
    drl_types also_reads;
    drl_types also_writes;

    /* An exclusive system runs alone, on the thread that advances the world, and may access
     * anything. A system that names no type is always exclusive. If an exclusive system has no
     * query, its changes are not deferred. */
    bool is_exclusive;
    /* The spans of a split system may run on several threads at once. The system must then write
     * only through its own span, and read its written types only through that span. */
    bool is_split;
} drl_system_desc;

/* A removed or disabled system stops at once; other changes apply from the start of the next phase.
 * To call these from a system, make that system exclusive. */
drl_system drl_system_add(drl_world *world, const drl_system_desc *desc);
drl_result drl_system_remove(drl_world *world, drl_system system);
drl_result drl_system_set_enabled(drl_world *world, drl_system system, bool is_enabled);

/* Makes `first` run before `second`, with a sync point between them. Both must be in the same
 * phase. Fails if the order would have a cycle. */
drl_result drl_system_order(drl_world *world, drl_system first, drl_system second);

/* Sets how many threads share the work, including the caller's; 0 means one for each processor.
 * Until this call, systems run on one thread, and transforms, poses and culling use every processor
 * once a world is large enough to gain by it. */
drl_result drl_world_set_threads(drl_world *world, uint32_t count);

DRL_END_API

#endif
