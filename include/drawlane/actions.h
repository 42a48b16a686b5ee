/* Actions give names to controls, so that a game asks about "fire" and the player chooses how.
 *
 *     drl_action_bind(input, "fire", &(drl_binding){.controls = {DRL_KEY_SPACE, DRL_GAMEPAD_A}});
 *     drl_action_bind(input, "turn", &(drl_binding){.controls = {DRL_KEY_D, DRL_LEFT_STICK_RIGHT},
 *                                                   .negative = {DRL_KEY_A, DRL_LEFT_STICK_LEFT}});
 */
#ifndef DRAWLANE_ACTIONS_H
#define DRAWLANE_ACTIONS_H

#include <drawlane/input.h>
#include <drawlane/type.h>

DRL_BEGIN_API

enum {
    DRL_MAX_BOUND_CONTROLS = 4,
    DRL_ACTION_NAME_SIZE = 32, /* with its zero */
    DRL_MAX_CONTROLLER_ACTIONS = 16,
};

/* For a dead zone of nothing, as 0 is taken for one that was left out. */
#define DRL_NO_DEAD_ZONE (-1.0f)

typedef struct drl_binding {
    drl_control controls[DRL_MAX_BOUND_CONTROLS];
    drl_control negative[DRL_MAX_BOUND_CONTROLS]; /* with these, the action is an axis */
    /* 0.2, or DRL_NO_DEAD_ZONE: how far a stick or a trigger moves before it counts. For a stick it
     * is a circle. The rest of the travel is stretched to run from 0 to 1. */
    float dead_zone;
} drl_binding;

/* Adds the action, or binds it anew. Copies both. Of systems, only exclusive ones may. */
drl_result drl_action_bind(drl_input *input, const char *name, const drl_binding *binding);

/* All zeros, with DRL_ERROR_NOT_FOUND, if there is no such action. */
drl_binding drl_action_binding(const drl_input *input, const char *name);

typedef struct drl_action {
    float value;   /* the strongest of its controls, less the strongest negative one */
    bool down;     /* one of them is */
    bool pressed;  /* one of them was, since the last frame or step */
    bool released; /* one of them was, and none is down */
} drl_action;

/* All zeros for a name that was never bound. The first such name is logged. */
drl_action drl_action_get(const drl_input *input, const char *name);

typedef struct drl_controller_action {
    char name[DRL_ACTION_NAME_SIZE]; /* "" leaves it unused; fill it from a variable by snprintf */
    drl_action state;
} drl_controller_action;

/* Carries actions to an entity, so that what moves it need not know who steers: a player, one of
 * several, or your own code. The app fills in the states before each frame and each fixed step.
 *
 *     drl_set(world, ship, drl_controller, .actions[TURN].name = "turn");
 */
typedef struct drl_controller {
    drl_controller_action actions[DRL_MAX_CONTROLLER_ACTIONS];
    uint32_t gamepad; /* it hears only that one; 0 for every device */
    bool is_manual;   /* the app leaves the states to you */
} drl_controller;

DRL_COMPONENT_DECLARE(drl_controller);

DRL_END_API

#endif
