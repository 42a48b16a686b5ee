/* A naive store, to check the real one against: an array of entities, searched from end to end. */
#ifndef TESTS_CORE_ECS_MODEL_H
#define TESTS_CORE_ECS_MODEL_H

#include <drawlane/world.h>

enum {
    MODEL_SIZE = 96,
    MODEL_TYPES = 5,
    MODEL_NONE = -1,
    MODEL_REQUIRER = 4, /* this type requires the next */
    MODEL_REQUIRED = 1,
};

typedef struct model_entity {
    drl_entity handle; /* the last that this place has had */
    bool is_alive;
    bool is_off;
    int parent;
    uint64_t birth_order; /* among its siblings */
    bool has[MODEL_TYPES];
    int32_t values[MODEL_TYPES];
} model_entity;

typedef enum model_action {
    MODEL_PUT,
    MODEL_REMOVE,
    MODEL_DESTROY,
    MODEL_SET_PARENT,
    MODEL_SWITCH,
} model_action;

typedef struct model_change {
    model_action action;
    int entity;
    int other; /* a parent or a type */
    int32_t value;
} model_change;

extern model_entity model[MODEL_SIZE];

bool model_is_active(int entity);

/* The child of `parent` that follows `child`, or its first if that is none. */
int model_next_child(int parent, int child);

/* Whether the store should report success. */
bool model_apply(model_change change);

#endif
