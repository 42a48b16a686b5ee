/* The private side of the frame loop: the events of a fixed step, pausing, and the saved clock. */
#ifndef DRL_ECS_LOOP_H
#define DRL_ECS_LOOP_H

#include <drawlane/type.h>

/* The three events of each fixed step, in their order. */
DRL_TAG_DECLARE(drl_step_began);

/* After the step's systems: the place for physics. */
typedef struct drl_step_simulation {
    double seconds;
    drl_result *result; /* a listener that fails stores its code here, and so fails the frame */
} drl_step_simulation;

DRL_COMPONENT_DECLARE(drl_step_simulation);

DRL_TAG_DECLARE(drl_step_ended);

/* Events around the last two phases. A phase begins after its queued events have been delivered. */
DRL_TAG_DECLARE(drl_update_began);
DRL_TAG_DECLARE(drl_late_update_began);
DRL_TAG_DECLARE(drl_late_update_ended);
DRL_TAG_DECLARE(
    drl_poses_finished); /* after drl_late_update_ended, whose listeners may move joints */

/* New entities have been given their first place, and any later change is motion. Emitted as a
 * frame ends, and before physics or particles use those places. */
DRL_TAG_DECLARE(drl_spawns_placed);

/* A load has continued a saved world, whose entities are therefore not new. */
DRL_TAG_DECLARE(drl_world_resumed);

/* A file with no clock, as 0.1 saved them, has been loaded into a world with nothing else in play.
 * It cannot resume exactly, but its interpolated entities keep their stored motion. */
DRL_TAG_DECLARE(drl_clockless_world_loaded);

/* Pauses the world for a game state, or ends that pause. A save records whether the world was
 * paused before, because the menu that would resume the game is not saved. */
void drl_world_suspend(drl_world *world, bool is_suspended);

/* A world's time, as it stands between two frames. */
typedef struct drl_world_clock {
    double time;
    uint64_t frame_count;
    uint64_t step_count;
    double unstepped_seconds;
    double fixed_step;
    uint32_t max_fixed_steps;
    double time_scale;
    bool is_paused;
} drl_world_clock;

/* A frame or a step that is running counts as done. */
drl_world_clock drl_world_get_clock(const drl_world *world);

drl_result drl_world_clock_check(const drl_world_clock *clock);

/* Sets the clock, which must have passed drl_world_clock_check. A world that has already run a
 * frame keeps its own pause state, because its program controls that. */
void drl_world_set_clock(drl_world *world, const drl_world_clock *clock);

#endif
